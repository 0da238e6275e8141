#pragma once

#include "model/index/chunk_grid.h"
#include "model/walk/damage.h"

namespace h5loupe::walk
{

/// Gathers lost chunks in any order, to name them as ranges of elements.
class LostChunks
{
public:
    /// By ordinal; `end` is one past the last.
    void add(std::uint64_t first, std::uint64_t end);
    void appendRanges(const index::ChunkGrid& grid, std::vector<LostItem>& items) const;

private:
    /// The end of each run, by its first ordinal. No two touch.
    std::map<std::uint64_t, std::uint64_t> m_runs;
};

} // namespace h5loupe::walk
