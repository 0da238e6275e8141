#pragma once

#include "model/format/core/vocabulary.h"
#include "model/format/object/object_content.h"
#include "model/index/columns.h"
#include "model/index/element_range.h"

namespace h5loupe::index
{

/// How a dataset is cut into chunks, and how they are numbered. A chunk is named by its first element, its offset.
class ChunkGrid
{
public:
    /// The object must be chunked. Where its shape is lost, the grid has no end.
    explicit ChunkGrid(const format::ObjectContent& dataset);

    std::size_t rank() const { return m_chunkShape.size(); }
    const Dimensions& chunkShape() const { return m_chunkShape; }
    /// Of a whole chunk, before filtering.
    std::uint64_t chunkBytes() const { return m_chunkBytes; }
    const Dimensions& shape() const { return m_shape; }
    /// The chunks that the current shape needs; all ones if that is unknown.
    std::uint64_t chunks() const { return m_counts.product(); }
    /// The chunks that the maximum shape needs.
    std::uint64_t slotCount() const { return m_slotCounts.product(); }

    /// Turns coordinates counted in chunks into an offset, in place. Returns whether a chunk can start there.
    bool scaleUp(Dimensions& coordinates) const
    {
        bool may = true;
        for (std::size_t axis = 0, axes = coordinates.size(); axis < axes; ++axis) {
            std::uint64_t offset = 0;
            may &= !__builtin_mul_overflow(coordinates[axis], m_chunkShape[axis], &offset) && offset < m_maximum[axis];
            coordinates[axis] = offset;
        }
        return may;
    }

    /// Arrays and implicit indexes number the chunks of the maximum shape, an unlimited dimension slowest.
    void offsetOfSlot(std::uint64_t slot, Dimensions& offset) const { offsetOf(slot, m_slotCounts, offset); }
    std::uint64_t slotOf(const Dimensions& element) const { return countBefore(element, m_slotCounts); }

    /// The number of chunks within the current shape that come before this one in the index.
    std::uint64_t ordinalOf(const Dimensions& offset) const { return countBefore(offset, m_counts); }
    void offsetOfOrdinal(std::uint64_t ordinal, Dimensions& offset) const { offsetOf(ordinal, m_counts, offset); }
    bool contains(const Dimensions& element) const;
    /// Whether a chunk can start here, however far the dataset grows.
    bool mayStartChunk(const Dimensions& offset) const
    {
        bool may = true;
        for (std::size_t axis = 0; axis < rank(); ++axis) {
            const std::uint64_t size = m_chunkShape[axis];
            may &= ((size & (size - 1)) == 0 ? offset[axis] & (size - 1) : offset[axis] % size) == 0 &&
                   offset[axis] < m_maximum[axis];
        }
        return may;
    }

    /// mayStartChunk() for the offsets in many records at once, or scaleUp() for their coordinates.
    bool mayAllStartChunks(const Columns& offsets) const;
    bool mayAllBeScaledUp(const Columns& coordinates) const;

    /// The elements of the chunks with these ordinals, and of those between.
    ElementRange elementsOf(std::uint64_t first, std::uint64_t last) const;

private:
    std::size_t axisAt(std::size_t place) const
    {
        return place == 0 ? m_slowestAxis : place <= m_slowestAxis ? place - 1 : place;
    }
    void offsetOf(std::uint64_t number, const Dimensions& counts, Dimensions& offset) const;
    std::uint64_t countBefore(const Dimensions& element, const Dimensions& counts) const;

    Dimensions m_chunkShape;
    std::uint64_t m_chunkBytes;
    Dimensions m_shape;
    Dimensions m_maximum;
    Dimensions m_counts;
    Dimensions m_slotCounts;
    std::size_t m_slowestAxis = 0;
};

} // namespace h5loupe::index
