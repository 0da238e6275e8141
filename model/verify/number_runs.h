#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace h5loupe::verify
{

/// Counts numbers that come in any order, and keeps the lowest of them as runs.
class NumberRuns
{
public:
    struct Run {
        std::uint64_t first = 0;
        std::uint64_t end = 0;
    };

    static constexpr std::size_t mostRuns = 1000;

    void add(Run run)
    {
        m_count += run.end - run.first;
        if (!m_runs.empty() && m_runs.back().end == run.first)
            m_runs.back().end = run.end;
        else
            m_runs.push_back(run);
        if (m_runs.size() > 4 * mostRuns)
            m_runs = lowest();
    }

    std::uint64_t count() const { return m_count; }

    /// In order; no two touch.
    std::vector<Run> lowest() const
    {
        std::vector<Run> sorted = m_runs;
        std::ranges::sort(sorted, {}, &Run::first);
        std::vector<Run> joined;
        for (const Run run : sorted) {
            if (!joined.empty() && run.first <= joined.back().end)
                joined.back().end = std::max(joined.back().end, run.end);
            else if (joined.size() < mostRuns)
                joined.push_back(run);
        }
        return joined;
    }

private:
    std::vector<Run> m_runs;
    std::uint64_t m_count = 0;
};

} // namespace h5loupe::verify
