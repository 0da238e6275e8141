#include "model/cache/presets.h"

#include "model/base/typed_number.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::cache
{
namespace
{

Config smallCache()
{
    Config config = adaptiveCache(512 * kibibyte);
    config.initialSize = 128 * kibibyte;
    config.minSize = 64 * kibibyte;
    config.epochLength = 5000;
    return config;
}

} // namespace

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all{
        {"default", "Library default", "Starts at 2 MiB and adapts between 1 and 32 MiB. Right for most files.", {}},
        {"many-files", "Many open files",
         "Little memory for each handle, at most 512 KiB of metadata. Large groups and indexes get slower.",
         smallCache()},
        {"large-groups", "Large groups",
         "Lets an old-style group's name heap of up to 128 MiB stay cached, and costs nothing on other files.",
         adaptiveCache(sizeCeiling)},
        {"random-access", "Random access",
         "Grows quickly to 128 MiB and stays there, for scattered reads through large indexes.",
         eagerCache(sizeCeiling)},
        {"fixed", "Largest fixed cache", "128 MiB from the start, for steady timings when memory is plentiful.",
         fixedCache(sizeCeiling)},
        {"never-evict", "Never evict",
         "Keeps all metadata, even past the 128 MiB ceiling. Memory grows until the file is closed.", unboundedCache()},
    };
    return all;
}

Config fixedCache(std::uint64_t bytes)
{
    return {.initialSize = bytes,
            .maxSize = bytes,
            .minSize = bytes,
            .increaseMode = IncreaseMode::Off,
            .flashMode = FlashMode::Off,
            .decreaseMode = DecreaseMode::Off};
}

Config unboundedCache()
{
    Config config = fixedCache(sizeCeiling);
    config.evictionsEnabled = false;
    return config;
}

Config adaptiveCache(std::uint64_t maxSize)
{
    return {.maxSize = maxSize};
}

Config eagerCache(std::uint64_t maxSize)
{
    return {.maxSize = maxSize,
            .epochLength = 2000,
            .lowerThreshold = 0.99,
            .appliesMaxIncrement = false,
            .decreaseMode = DecreaseMode::Off};
}

std::string shortName(const Config& config)
{
    if (const Config metadata = config.metadataPart(); metadata != config) {
        std::vector<std::string> parts;
        if (config.setsChunkCache())
            parts.push_back((config.chunkCacheBytes ? exactSize(*config.chunkCacheBytes) : "custom") + " chunk cache");
        if (config.pageBufferBytes)
            parts.push_back(exactSize(*config.pageBufferBytes) + " page buffer");
        if (metadata != Config())
            parts.push_back(shortName(metadata));
        return fmt::format("{}", fmt::join(parts, ", "));
    }
    const std::string most = exactSize(config.maxSize);
    if (config == Config{})
        return "default";
    if (!config.evictionsEnabled)
        return "never evict";
    if (config.minSize == config.maxSize)
        return "fixed " + most;
    if (config == adaptiveCache(config.maxSize))
        return "adaptive to " + most;
    if (config == eagerCache(config.maxSize))
        return "eager to " + most;
    return fmt::format("custom, {} to {}", exactSize(config.minSize), most);
}

} // namespace h5loupe::cache
