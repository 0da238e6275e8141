#pragma once

#include "model/diagnosis/diagnosis.h"

namespace h5loupe::diagnosis
{

/// Damage that makes one finding.
struct Cause {
    /// In order of address.
    std::vector<walk::Damage> damages;
    /// The run of zeros that they all lie in.
    std::optional<ByteRange> zeros;
};

/// Gathers what has one cause: a cut, a run of zeros, an overwritten stretch, or a fault repeated all over one object.
std::vector<Cause> groupByCause(const Evidence& evidence);

/// The chunks of a dataset that have bytes in some ranges, leaving out those that damage accounts for.
struct ChunksInRange {
    std::uint64_t count = 0;
    std::vector<std::string> ranges;
    StructureRef first;
};
ChunksInRange findChunksIn(const Evidence& evidence, scan::ObjectIndex dataset,
                           std::span<const ByteRange> sortedRanges);

} // namespace h5loupe::diagnosis
