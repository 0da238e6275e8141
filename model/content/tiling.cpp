#include "model/content/tiling.h"

namespace h5loupe::content
{

Tiling::Tiling(const Dimensions& shape, const Dimensions& chunkShape) : m_shape(shape), m_chunkShape(chunkShape)
{
    for (std::size_t axis = 0; axis < rank(); ++axis)
        m_counts.append(format::divideUp(shape[axis], chunkShape[axis]));
}

Dimensions Tiling::offsetOf(std::uint64_t number) const
{
    Dimensions offset = coordinatesOf(number, m_counts);
    for (std::size_t axis = 0; axis < rank(); ++axis)
        offset[axis] *= m_chunkShape[axis];
    return offset;
}

std::uint64_t Tiling::numberAt(const Dimensions& element) const
{
    std::uint64_t number = 0;
    for (std::size_t axis = 0; axis < rank(); ++axis)
        number = number * m_counts[axis] + element[axis] / m_chunkShape[axis];
    return number;
}

bool Tiling::reachesPastShape(const Dimensions& offset) const
{
    for (std::size_t axis = 0; axis < rank(); ++axis) {
        if (m_chunkShape[axis] > m_shape[axis] - offset[axis])
            return true;
    }
    return false;
}

values::Selection Tiling::wholeChunkAt(const Dimensions& offset) const
{
    values::Selection chunk{std::vector<values::Slice>(rank())};
    for (std::size_t axis = 0; axis < rank(); ++axis)
        chunk.axes[axis] = {offset[axis], m_chunkShape[axis]};
    return chunk;
}

values::Selection Tiling::valuesAt(const Dimensions& offset) const
{
    values::Selection within = wholeChunkAt(offset);
    for (std::size_t axis = 0; axis < rank(); ++axis)
        within.axes[axis].count = std::min(m_chunkShape[axis], m_shape[axis] - offset[axis]);
    return within;
}

Tiling::Block Tiling::blockAround(const Dimensions& offset, const Dimensions& size) const
{
    Block block;
    for (std::size_t axis = 0; axis < rank(); ++axis) {
        block.first.append(offset[axis] / m_chunkShape[axis]);
        block.last.append((std::min(format::cappedSum(offset[axis], size[axis]), m_shape[axis]) - 1) /
                          m_chunkShape[axis]);
    }
    return block;
}

Dimensions stretchShape(const Dimensions& shape, std::uint64_t elementBytes, std::uint64_t bytes)
{
    Dimensions stretch = shape;
    std::uint64_t room = std::max<std::uint64_t>(bytes / elementBytes, 1);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        const std::uint64_t size = std::max<std::uint64_t>(shape[axis], 1);
        stretch[axis] = format::divideUp(size, format::divideUp(size, room));
        room = stretch[axis] < size ? 1 : room / size;
    }
    return stretch;
}

Dimensions coordinatesOf(std::uint64_t number, const Dimensions& shape)
{
    Dimensions element = shape;
    for (std::size_t axis = shape.size(); axis-- > 0; number /= shape[axis])
        element[axis] = number % shape[axis];
    return element;
}

std::uint64_t numberOf(const Dimensions& element, const Dimensions& shape)
{
    std::uint64_t number = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        number = number * shape[axis] + element[axis];
    return number;
}

Dimensions dimensionsOf(std::span<const std::uint64_t> sizes)
{
    Dimensions dimensions;
    for (const std::uint64_t size : sizes)
        dimensions.append(size);
    return dimensions;
}

} // namespace h5loupe::content
