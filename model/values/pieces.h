#pragma once

#include "model/values/selection.h"

#include <optional>

namespace h5loupe::values
{

/// Cuts a selection into smaller ones that follow each other in C order.
class Pieces
{
public:
    /// A piece has up to `usualElements`. It may have 4 times as many, or those of one chunk, to take in whole chunks;
    /// but never more than `mostElements`. `chunkShape` is empty where chunks cost nothing to read in parts.
    Pieces(const Selection& selection, const Dimensions& chunkShape, std::uint64_t usualElements,
           std::uint64_t mostElements);

    std::optional<Selection> next();

private:
    const Selection& m_selection;
    /// Along which it cuts. A piece has one index of each axis before it, and all of each axis after.
    std::size_t m_axis = 0;
    std::uint64_t m_rows = 1;
    std::uint64_t m_chunkSize = 1;
    /// Where the next piece starts, for the axes up to that one.
    std::vector<std::uint64_t> m_positions;
    bool m_isDone;
};

} // namespace h5loupe::values
