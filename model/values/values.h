#pragma once

#include "model/values/gap.h"
#include "model/values/selection.h"

namespace h5loupe::values
{

/// The elements of a selection, in their stored type and in C order.
struct Values {
    Selection selection;
    std::size_t elementBytes = 0;
    /// Absent elements hold the fill value. Those in any other gap hold zeros, which are not their values.
    std::vector<std::uint8_t> bytes;
    /// In the order of their first elements.
    std::vector<Gap> gaps;
    /// For each element, 0 or its gap's place in `gaps` plus 1. Empty if there are no gaps.
    std::vector<std::uint32_t> gapNumbers;

    std::uint64_t count() const { return bytes.size() / elementBytes; }
    Bytes at(std::uint64_t position) const { return Bytes(bytes).subspan(position * elementBytes, elementBytes); }
    /// Null where the element's value is stored, and was read.
    const Gap* gapAt(std::uint64_t position) const
    {
        return gapNumbers.empty() || gapNumbers[position] == 0 ? nullptr : &gaps[gapNumbers[position] - 1];
    }
    /// Whether at() is what the element reads as: its stored value or the fill value.
    bool isKnown(std::uint64_t position) const
    {
        const Gap* gap = gapAt(position);
        return !gap || gap->kind() == GapKind::Absent;
    }
};

} // namespace h5loupe::values
