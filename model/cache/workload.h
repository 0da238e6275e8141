#pragma once

#include "model/base/enum_names.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace h5loupe::cache
{

enum class WorkloadKind {
    /// Every object and its attributes, depth first.
    Walk,
    /// Objects opened by path, in random order.
    Lookup,
    /// Allocated chunks read as stored, in random order.
    Chunks,
};

inline constexpr EnumNames<WorkloadKind, 3> workloadNames{
    {{WorkloadKind::Walk, "walk"}, {WorkloadKind::Lookup, "lookup"}, {WorkloadKind::Chunks, "chunks"}}};

inline std::string_view nameOf(WorkloadKind kind)
{
    return nameIn(workloadNames, kind);
}

inline constexpr std::uint64_t mostOperations = 10'000'000;
inline constexpr double longestBudgetSeconds = 3600;

struct Workload {
    WorkloadKind kind = WorkloadKind::Lookup;
    /// The group or dataset that it is limited to, in the file's own bytes.
    std::string scope = "/";
    std::uint64_t seed = 1;
    /// 0 chooses a number that suits the file.
    std::uint64_t operations = 0;

    bool operator==(const Workload&) const = default;
};

/// A workload on a file, within a time budget.
struct Experiment {
    std::filesystem::path file;
    Workload workload;
    double seconds = 0;
};

/// What the scan says that a workload needs cached.
struct Demand {
    /// The metadata of every object that it touches.
    std::uint64_t metadataBytes = 0;
    /// The largest name heap of an old-style group, which is cached whole or not at all.
    std::uint64_t heapBytes = 0;
    std::string heapOwner;
    /// The largest chunk index, or link index with its heap.
    std::uint64_t indexBytes = 0;
    std::string indexOwner;
    bool isChunkIndex = false;
};

} // namespace h5loupe::cache
