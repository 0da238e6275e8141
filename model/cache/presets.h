#pragma once

#include "model/cache/config.h"

#include <string_view>
#include <vector>

namespace h5loupe::cache
{

struct Preset {
    /// For the command line.
    std::string_view key;
    std::string_view title;
    std::string_view purpose;
    Config config;
};

/// The library's default comes first.
const std::vector<Preset>& presets();

/// A cache that keeps one size from the start.
Config fixedCache(std::uint64_t bytes);

/// Never evicts, which is the one way past the ceiling.
Config unboundedCache();

/// The default policy with another max_size.
Config adaptiveCache(std::uint64_t maxSize);

/// Starts small, doubles after every short epoch with misses, and never shrinks.
Config eagerCache(std::uint64_t maxSize);

/// A few words for a table row: "default", "fixed 64 MiB", "adaptive to 128 MiB".
std::string shortName(const Config& config);

} // namespace h5loupe::cache
