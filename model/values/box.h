#pragma once

#include "model/values/selection.h"

namespace h5loupe::values
{

/// The selected elements that lie in one array, which is a chunk or a whole dataset, and where they go in the result.
/// It takes every slice in rising order.
class Box
{
public:
    /// The array starts at `offset` in the dataset, and must hold some of the selection.
    Box(const Selection& selection, const Dimensions& offset, const Dimensions& shape);

    /// Calls `visit(from, to, count)` for each run of elements that are neighbours both in the array and in the result,
    /// in rising order. All three count elements. It ends early if `visit` returns false.
    template <typename Visit>
    void forEachRun(Visit visit) const
    {
        std::array<std::uint64_t, format::limits::rank> done;
        std::fill_n(done.begin(), m_rank, 0);
        for (std::uint64_t from = m_from, to = m_to; visit(from, to, m_run);) {
            std::size_t axis = 0;
            for (; axis < m_rank && ++done[axis] == m_axes[axis].count; ++axis) {
                from -= (m_axes[axis].count - 1) * m_axes[axis].fromStride;
                to -= (m_axes[axis].count - 1) * m_axes[axis].toStride;
                done[axis] = 0;
            }
            if (axis == m_rank)
                return;
            from += m_axes[axis].fromStride;
            to += m_axes[axis].toStride;
        }
    }

private:
    struct Axis {
        std::uint64_t count;
        std::uint64_t fromStride;
        std::uint64_t toStride;
    };

    std::uint64_t m_from = 0;
    std::uint64_t m_to = 0;
    std::uint64_t m_run = 1;
    /// Those that the run does not cover, the fastest first.
    std::array<Axis, format::limits::rank> m_axes;
    std::size_t m_rank = 0;
};

} // namespace h5loupe::values
