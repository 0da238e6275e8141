#include "model/trace/report.h"

#include "model/cache/fields.h"
#include "model/cache/presets.h"
#include "model/trace/file_replay.h"
#include "model/trace/trace_file.h"

#include <algorithm>

namespace h5loupe::trace
{

namespace
{

void cureChunkCache(cache::Config& config, const ChunkThrash& thrash)
{
    const auto mostSlots = static_cast<std::uint64_t>(cache::findField("rdcc_nslots")->range.most);
    config.chunkCacheBytes = std::max(config.chunkCacheBytes.value_or(0), thrash.needed.bytes);
    config.chunkCacheSlots =
        std::max(config.chunkCacheSlots.value_or(0), static_cast<int>(std::min(thrash.needed.slotCount, mostSlots)));
}

std::optional<cache::Config> adviseSettings(const Report& report)
{
    cache::Config config = report.run.launch.config.value_or(cache::Config());
    bool isNeeded = false;
    std::uint64_t metadataBytes = 0;
    for (const FileReads& file : report.files) {
        for (const Finding& finding : file.findings) {
            if (!finding.needsSettings())
                continue;
            isNeeded = true;
            if (const auto* metadata = std::get_if<MetadataThrash>(&finding.cause))
                metadataBytes = std::max(metadataBytes, metadata->neededBytes.value_or(format::allOnes));
            else if (const auto* reopened = std::get_if<DatasetReopened>(&finding.cause))
                cureChunkCache(config, reopened->thrash);
            else
                cureChunkCache(config, std::get<ChunkThrash>(finding.cause));
        }
    }
    if (metadataBytes > 0) {
        const cache::Config metadata =
            metadataBytes > cache::sizeCeiling ? cache::unboundedCache() : cache::fixedCache(metadataBytes);
        for (const cache::Field& field : cache::metadataFields())
            field.access.set(config, field.valueIn(metadata));
    }
    return isNeeded ? std::optional(config) : std::nullopt;
}

} // namespace

Tally& Tally::operator+=(const Tally& other)
{
    reads += other.reads;
    bytes += other.bytes;
    distinctBytes += other.distinctBytes;
    return *this;
}

std::uint64_t ChunkedReads::loadsOf(std::span<const std::uint64_t> element) const
{
    if (!std::ranges::equal(element, tiling.shape, std::less()))
        return 0;
    const std::uint64_t number = tiling.numberOf(element);
    const auto found = std::ranges::lower_bound(chunks, number, {}, &chunking::ChunkCount::number);
    return found != chunks.end() && found->number == number ? found->count : 0;
}

const ObjectReads* FileReads::find(Address object) const
{
    const auto found = std::ranges::find(objects, object, &ObjectReads::address);
    return found != objects.end() ? &*found : nullptr;
}

std::uint64_t FileReads::chunkLoads() const
{
    std::uint64_t loads = 0;
    for (const ObjectReads& object : objects)
        loads += object.chunked ? object.chunked->loads : 0;
    return loads;
}

const FileReads* Report::find(const std::filesystem::path& file) const
{
    std::error_code ignored;
    const std::filesystem::path real = std::filesystem::weakly_canonical(file, ignored);
    const auto found = std::ranges::find(files, real, &FileReads::path);
    return found != files.end() ? &*found : nullptr;
}

Tally Report::total() const
{
    Tally sum;
    for (const FileReads& file : files)
        sum += file.total;
    return sum;
}

std::uint64_t Report::chunkLoads() const
{
    std::uint64_t loads = 0;
    for (const FileReads& file : files)
        loads += file.chunkLoads();
    return loads;
}

Result<Report> explainTrace(const std::filesystem::path& path, const std::stop_token& stop)
{
    Result<Trace> trace = loadTrace(path, Detail::Everything, stop);
    if (!trace)
        return tl::unexpected(trace.error());
    Report report{trace->run};
    for (TracedFile& file : trace->files) {
        if (!file.sessions.empty() && !stop.stop_requested())
            report.files.push_back(replayFile(file, report.run, stop));
        file = {};
    }
    std::ranges::stable_sort(report.files, std::greater(), [](const FileReads& file) { return file.total.bytes; });
    report.advised = adviseSettings(report);
    return report;
}

} // namespace h5loupe::trace
