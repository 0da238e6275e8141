#pragma once

#include "model/scan/all_objects.h"

namespace h5loupe::scan
{

/// Checks and claims the global heaps that attributes, fill values and virtual layouts point to.
/// Returns the bytes that those take in them.
std::uint64_t checkUsedGlobalHeaps(walk::Walk& walk, WalkResults& walked);

struct FoundHeaps {
    std::vector<Extent> heaps;
    /// What was left when the search reached its limit.
    std::uint64_t unsearchedBytes = 0;
};

/// Only a dataset's values point to the others. Reading those would cost as much as the data, so the heaps are found
/// by their signature, in the ranges that nothing else claims.
FoundHeaps findGlobalHeaps(walk::Walk& walk, std::span<const ByteRange> gaps);

} // namespace h5loupe::scan
