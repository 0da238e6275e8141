#pragma once

#include "model/analysis/scan/census.h"

namespace h5loupe::analysis
{

/// Two claims to the same bytes, and which of them is more likely wrong.
struct Overlap {
    Extent culprit;
    Extent victim;

    ByteRange bytes() const
    {
        const Address start = std::max(culprit.bytes.start, victim.bytes.start);
        return {start, std::min(culprit.bytes.end(), victim.bytes.end()).value - start.value};
    }
};

/// Turns the census's claims into the scan's extents and totals. Global heaps are found and checked on the way, and
/// their damage is added to the census.
std::vector<Overlap> mapSpace(const File& file, Census& census, Scan& scan, const std::stop_token& stop);

} // namespace h5loupe::analysis
