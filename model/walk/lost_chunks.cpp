#include "model/walk/lost_chunks.h"

namespace h5loupe::walk
{

void LostChunks::add(std::uint64_t first, std::uint64_t end)
{
    if (first >= end)
        return;
    auto run = m_runs.upper_bound(first);
    if (run == m_runs.begin() || std::prev(run)->second < first)
        run = m_runs.emplace_hint(run, first, end);
    else
        --run;
    run->second = std::max(run->second, end);
    for (auto next = std::next(run); next != m_runs.end() && next->first <= run->second; next = m_runs.erase(next))
        run->second = std::max(run->second, next->second);
}

void LostChunks::appendRanges(const index::ChunkGrid& grid, std::vector<LostItem>& items) const
{
    for (auto run = m_runs.begin(); run != m_runs.end() && items.size() < Damage::mostItems; ++run)
        items.emplace_back(grid.elementsOf(run->first, run->second - 1));
}

} // namespace h5loupe::walk
