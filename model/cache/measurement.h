#pragma once

#include "model/cache/config.h"

#include <vector>

namespace h5loupe::cache
{

/// What libhdf5 says of its cache at one moment.
struct CacheState {
    std::uint64_t limitBytes = 0;
    std::uint64_t contentBytes = 0;
    std::uint64_t entries = 0;
    /// Since the last epoch ended, the settings changed or the cache grew in a flash.
    double hitRate = 0;
};

struct Sample {
    double seconds = 0;
    CacheState state;
};

/// One workload, run once in a fresh process. Opening the file is left out of the time and the reads.
struct Trial {
    double seconds = 0;
    std::uint64_t operations = 0;
    /// Of those, the ones that libhdf5 refused, and its reason for the first.
    std::uint64_t failedOperations = 0;
    std::string firstFailure;
    /// The time budget ended it before its last step.
    bool ranOutOfTime = false;
    std::uint64_t bytesRead = 0;
    std::uint64_t readCalls = 0;
    std::uint64_t peakMemoryBytes = 0;
    CacheState lastState;
    std::vector<Sample> samples;

    double secondsPerOperation() const { return operations == 0 ? 0 : seconds / static_cast<double>(operations); }
};

/// One set of settings and its trials.
struct Run {
    Config config;
    std::vector<Trial> trials;
    /// Why the last trial gave no result; empty if it did.
    std::string error;

    /// The trial of median speed. There must be one.
    const Trial& typical() const;
    /// Half the spread of the time per operation. From five trials on, the two extremes are left out.
    double noise() const;
};

/// What libhdf5 reports after settings were applied to an open handle.
struct ReadBack {
    Config config;
    CacheState state;
};

/// "850 ns", "12.3 µs", "1.5 s".
std::string formatDuration(double seconds);

/// "93.1%".
std::string formatHitRate(double rate);

/// Says that the trial was cut short or that operations failed; empty if neither.
std::string caveatsOf(const Trial& trial);

} // namespace h5loupe::cache
