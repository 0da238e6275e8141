#pragma once

#include "model/trace/report.h"

#include <algorithm>

namespace h5loupe::trace
{

/// Keeps one dot of each kind for a cell of the plot.
class PlotGrid
{
public:
    PlotGrid(const FileReads& reads, std::uint64_t endOffset)
        : m_start(reads.start),
          m_length(std::max(reads.end - reads.start, Seconds(1e-9))),
          m_endOffset(static_cast<double>(endOffset) + 1)
    {
    }

    void add(const PlotPoint& point, std::vector<PlotPoint>& plot)
    {
        const auto placeOf = [](double share, std::size_t count) {
            return std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
        };
        const std::size_t cell = placeOf(static_cast<double>(point.offset) / m_endOffset, rows) * columns +
                                 placeOf((point.time - m_start) / m_length, columns);
        if (auto taken = m_taken[3 * cell + static_cast<std::size_t>(point.kind)]; !taken) {
            taken = true;
            plot.push_back(point);
        }
    }

private:
    static constexpr std::size_t columns = 240;
    static constexpr std::size_t rows = 120;

    Seconds m_start;
    Seconds m_length;
    double m_endOffset;
    std::vector<bool> m_taken = std::vector<bool>(3 * columns * rows);
};

} // namespace h5loupe::trace
