#pragma once

// A trace as it was read from its file, before it is laid over any HDF5 file.

#include "model/cache/config.h"
#include "model/monitor/histogram.h"
#include "model/trace/layout.h"
#include "model/values/selection.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace h5loupe::trace
{

using monitor::Seconds;

inline Seconds secondsOf(std::uint64_t nanoseconds)
{
    return Seconds(static_cast<double>(nanoseconds) / 1e9);
}

/// Nothing for no signature.
std::optional<StructureKind> kindOf(Signature signature);

struct Read {
    std::uint64_t offset = 0;
    std::uint64_t nanoseconds = 0;
    std::uint32_t size = 0;
    Signature signature = Signature::None;

    std::uint64_t end() const { return format::cappedSum(offset, size); }
};

struct ChunkCacheSize {
    std::uint64_t bytes = 0;
    std::uint64_t slotCount = 0;
};

/// One call of H5Dread, which may stand for others that were not noted.
struct DatasetCall {
    /// Those of its session.
    std::size_t readsBefore = 0;
    Address dataset;
    std::int64_t handle = 0;
    std::uint64_t weight = 1;
    ChunkCacheSize chunkCache;
    /// With no axes, the whole dataset. Otherwise it may be only the bounds of the elements.
    values::Selection selection;
    std::uint64_t elements = 0;
};

/// One opening of a file, as one process used it. libhdf5's caches live no longer and reach no further.
struct Session {
    ProcessId process{};
    std::vector<Read> reads;
    std::vector<DatasetCall> calls;
};

/// A load of a block that needed more than one attempt, or failed.
struct RetriedLoad {
    std::uint64_t offset = 0;
    Seconds time{};
    Seconds duration{};
    unsigned attempts = 1;
    /// The last that any attempt found.
    Signature signature = Signature::None;
    bool hasFailed = false;
};

struct TracedFile {
    std::filesystem::path path;
    /// As it was when it was last opened.
    FileNote state;
    /// Of the superblock.
    std::uint64_t baseOffset = 0;
    std::vector<Session> sessions;
    std::vector<RetriedLoad> retriedLoads;
};

/// What was started.
struct Launch {
    /// Shortened if it is very long.
    std::string command;
    std::string folder;
    /// Seconds since 1970, UTC.
    std::uint64_t startedAt = 0;
    std::optional<cache::Config> config;
};

/// What became of it, and what the library could and could not do.
struct RunFacts {
    Launch launch;
    Ending ending;
    /// Up to the end or, with none, to the last record.
    Seconds duration{};
    std::uint64_t programsLoaded = 0;
    std::uint64_t lostRecords = 0;
    int growthError = 0;
    /// The file holds fewer records than its header counts.
    bool isCutShort = false;
    std::uint64_t pageBuffersRefused = 0;
    bool wantsInjection = false;
    std::uint64_t readingProcesses = 0;
    /// Of the reading processes.
    std::uint64_t injectedProcesses = 0;
    std::uint64_t reads = 0;

    bool hasMissedInjection() const { return wantsInjection && injectedProcesses < readingProcesses; }
};

/// How much of a trace to load. `FactsOnly` keeps no read in memory.
enum class Detail { Everything, FactsOnly };

struct Trace {
    RunFacts run;
    std::vector<TracedFile> files;
};

} // namespace h5loupe::trace
