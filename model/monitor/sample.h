#pragma once

// What a watch is asked to do, and what it sends back. Times count from the start of the recording.

#include "model/base/enum_names.h"
#include "model/monitor/histogram.h"

#include <utility>
#include <vector>

namespace h5loupe::monitor
{

using Clock = std::chrono::steady_clock;

/// One more attempt would let a single bad block stall the watch for over 2 s.
inline constexpr unsigned mostAttempts = 30;
inline constexpr std::chrono::milliseconds longestInterval = std::chrono::hours(1);
inline constexpr std::size_t mostWatchedDatasets = 1000;

struct WatchSettings {
    /// Empty for every extensible dataset, with the file's other objects read in turn.
    std::vector<std::string> datasets;
    std::chrono::milliseconds interval{10};
    unsigned attempts = 27;

    bool operator==(const WatchSettings&) const = default;
};

/// One load of a block that needed more than one attempt, or failed.
struct Event {
    Seconds time{};
    format::StructureKind kind = format::StructureKind::Superblock;
    format::Address address;
    /// The object's path, in the file's own bytes; empty for what belongs to the whole file.
    std::string owner;
    unsigned attempts = 1;
    Seconds duration{};
    bool hasFailed = false;

    /// Nothing for a failed load.
    std::optional<std::size_t> bin() const { return hasFailed ? std::nullopt : std::optional(binOf(attempts - 1)); }
    bool operator==(const Event&) const = default;
};

struct DatasetState {
    std::string path;
    /// Nothing until it has been read; empty for a scalar.
    std::optional<std::vector<std::uint64_t>> shape;
    /// The extent along the first dimension that can grow.
    std::uint64_t rows = 0;
    /// Why the last poll could not read it; the shape is then an earlier one.
    std::string problem;

    bool operator==(const DatasetState&) const = default;
};

struct FileState {
    /// Differs once the path leads to another file.
    std::uint64_t identity = 0;
    std::uint64_t bytes = 0;
    /// The superblock's end of file, as a file offset; nothing before a sound superblock was read.
    std::optional<std::uint64_t> storedEnd;
    /// The superblock's write flags in words.
    std::string flags;

    bool operator==(const FileState&) const = default;
};

/// Interrupted: the process that runs libhdf5 was lost, and another takes over.
enum class State : std::uint8_t { Watching, Refused, Unreadable, Shortened, Replaced, Deleted, Interrupted };
inline constexpr EnumNames<State, 7> stateNames{{{State::Watching, "watching"},
                                                 {State::Refused, "refused"},
                                                 {State::Unreadable, "unreadable"},
                                                 {State::Shortened, "shortened"},
                                                 {State::Replaced, "replaced"},
                                                 {State::Deleted, "deleted"},
                                                 {State::Interrupted, "interrupted"}}};

struct Status {
    State state = State::Watching;
    /// Printable sentences; empty while all is well.
    std::string text;

    bool operator==(const Status&) const = default;
};

/// What happened since the sample before.
struct Sample {
    Seconds start{};
    Seconds end{};
    /// No sample directly precedes it: the watch has just started or resumed.
    bool isFirst = false;
    std::uint64_t polls = 0;
    Histogram reported;
    std::vector<Event> events;
    /// Only those that changed.
    std::vector<DatasetState> datasets;
    /// Nothing while the file is gone.
    std::optional<FileState> file;
    bool wasWrittenTo = false;
    Status status;
};

/// "4000 × 1000" or "scalar"; empty if unknown.
std::string shapeText(const DatasetState& dataset);

} // namespace h5loupe::monitor
