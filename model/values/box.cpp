#include "model/values/box.h"

namespace h5loupe::values
{

Box::Box(const Selection& selection, const Dimensions& offset, const Dimensions& shape)
{
    std::uint64_t fromStride = 1;
    std::uint64_t toStride = 1;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        const Slice& slice = selection.axes[axis];
        const auto countBelow = [&](std::uint64_t index) {
            return std::min(format::divideUp(index - std::min(index, slice.start), slice.step), slice.count);
        };
        const std::uint64_t first = countBelow(offset[axis]);
        const std::uint64_t count = countBelow(format::cappedSum(offset[axis], shape[axis])) - first;
        m_from += (slice.start + first * slice.step - offset[axis]) * fromStride;
        m_to += first * toStride;
        if (m_rank == 0 && slice.step * fromStride == m_run && toStride == m_run)
            m_run *= count;
        else if (count > 1)
            m_axes[m_rank++] = {count, slice.step * fromStride, toStride};
        fromStride *= shape[axis];
        toStride *= slice.count;
    }
}

} // namespace h5loupe::values
