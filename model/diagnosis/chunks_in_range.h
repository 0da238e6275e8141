#pragma once

#include "model/diagnosis/diagnosis.h"

namespace h5loupe::diagnosis
{

/// The chunks of a dataset that have bytes in some ranges, leaving out those that damage accounts for.
struct ChunksInRange {
    std::uint64_t count = 0;
    std::vector<walk::LostItem> ranges;
    StructureRef first;
};
ChunksInRange findChunksIn(const Evidence& evidence, scan::ObjectIndex dataset,
                           std::span<const ByteRange> sortedRanges);

} // namespace h5loupe::diagnosis
