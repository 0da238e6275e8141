#include "model/index/chunk_grid.h"

namespace h5loupe::index
{

using format::allOnes;

ChunkGrid::ChunkGrid(const format::ObjectContent& dataset)
    : m_chunkShape(dataset.layout->chunkShape), m_chunkBytes(dataset.layout->chunkBytes())
{
    const bool hasShape = dataset.dataspace && dataset.dataspace->shape.size() == rank();
    for (std::size_t axis = 0; axis < rank(); ++axis) {
        const auto inChunks = [&](std::uint64_t size) {
            return size == allOnes ? allOnes : format::divideUp(size, m_chunkShape[axis]);
        };
        const std::uint64_t maximum = hasShape ? dataset.dataspace->maximum[axis] : allOnes;
        m_shape.append(hasShape ? dataset.dataspace->shape[axis] : allOnes);
        m_maximum.append(maximum);
        m_counts.append(inChunks(m_shape[axis]));
        m_slotCounts.append(inChunks(maximum));
        if (hasShape && maximum == allOnes && dataset.layout->index == format::ChunkIndexType::ExtensibleArray)
            m_slowestAxis = axis;
    }
}

void ChunkGrid::offsetOf(std::uint64_t number, const Dimensions& counts, Dimensions& offset) const
{
    if (offset.size() != rank())
        offset = m_chunkShape;
    for (std::size_t place = rank(); place-- > 0;) {
        const std::size_t axis = axisAt(place);
        const bool takesAll = place == 0 || counts[axis] == 0;
        offset[axis] = (takesAll ? number : number % counts[axis]) * m_chunkShape[axis];
        number = takesAll ? 0 : number / counts[axis];
    }
}

std::uint64_t ChunkGrid::countBefore(const Dimensions& element, const Dimensions& counts) const
{
    std::uint64_t count = 0;
    bool isPastEdge = false;
    for (std::size_t place = 0; place < rank(); ++place) {
        const std::size_t axis = axisAt(place);
        const std::uint64_t scaled = isPastEdge ? 0 : std::min(element[axis] / m_chunkShape[axis], counts[axis]);
        count = format::cappedSum(format::cappedProduct(count, counts[axis]), scaled);
        isPastEdge |= scaled == counts[axis];
    }
    return count;
}

bool ChunkGrid::contains(const Dimensions& element) const
{
    return std::ranges::equal(element, m_shape, std::less());
}

bool ChunkGrid::mayAllStartChunks(const Columns& offsets) const
{
    for (std::size_t axis = 0; axis < rank(); ++axis) {
        const std::uint64_t size = m_chunkShape[axis];
        const auto [largest, bits] = offsets.summarise(axis);
        if (largest >= m_maximum[axis] || (std::has_single_bit(size) && (bits & (size - 1)) != 0))
            return false;
        for (std::size_t record = 0; !std::has_single_bit(size) && record < offsets.records; ++record) {
            if (offsets.at(record, axis) % size != 0)
                return false;
        }
    }
    return true;
}

bool ChunkGrid::mayAllBeScaledUp(const Columns& coordinates) const
{
    Dimensions largest;
    for (std::size_t axis = 0; axis < rank(); ++axis)
        largest.append(coordinates.summarise(axis).largest);
    return scaleUp(largest);
}

ElementRange ChunkGrid::elementsOf(std::uint64_t first, std::uint64_t last) const
{
    Dimensions start;
    Dimensions end;
    offsetOf(first, m_counts, start);
    offsetOf(last, m_counts, end);
    for (std::size_t axis = 0; axis < rank(); ++axis)
        end[axis] = std::min(format::cappedSum(end[axis], m_chunkShape[axis]), m_shape[axis]) - 1;
    return {{start.begin(), start.end()}, {end.begin(), end.end()}};
}

} // namespace h5loupe::index
