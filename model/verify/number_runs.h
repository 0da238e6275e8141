#pragma once

#include "model/values/intervals.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace h5loupe::verify
{

/// Counts numbers that come in any order, and keeps the lowest of them as runs.
class NumberRuns
{
public:
    static constexpr std::size_t mostRuns = 1000;

    void add(values::Interval run)
    {
        m_count += run.end - run.first;
        append(m_runs, run);
        if (m_runs.size() > 4 * mostRuns)
            m_runs = lowest();
    }

    std::uint64_t count() const { return m_count; }

    values::Intervals lowest() const
    {
        values::Intervals runs = values::joined(m_runs);
        runs.resize(std::min(runs.size(), mostRuns));
        return runs;
    }

private:
    std::vector<values::Interval> m_runs;
    std::uint64_t m_count = 0;
};

} // namespace h5loupe::verify
