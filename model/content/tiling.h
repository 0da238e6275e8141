#pragma once

#include "model/format/core/dimensions.h"
#include "model/format/core/vocabulary.h"
#include "model/values/selection.h"

namespace h5loupe::content
{

/// A shape cut into equal chunks, which are numbered in C order.
class Tiling
{
public:
    /// In chunks along each axis, both included.
    struct Block {
        Dimensions first;
        Dimensions last;
    };

    Tiling() = default;
    Tiling(const Dimensions& shape, const Dimensions& chunkShape);

    std::size_t rank() const { return m_shape.size(); }
    const Dimensions& shape() const { return m_shape; }
    const Dimensions& chunkShape() const { return m_chunkShape; }
    /// All ones if they are too many to number.
    std::uint64_t chunks() const { return m_counts.product(); }

    /// A chunk's first element.
    Dimensions offsetOf(std::uint64_t number) const;
    /// Of the chunk that holds the element.
    std::uint64_t numberAt(const Dimensions& element) const;
    bool reachesPastShape(const Dimensions& offset) const;
    /// The elements of a chunk, and those of them that lie within the shape.
    values::Selection wholeChunkAt(const Dimensions& offset) const;
    values::Selection valuesAt(const Dimensions& offset) const;

    /// The chunks that a box cuts. It must start within the shape.
    Block blockAround(const Dimensions& offset, const Dimensions& size) const;
    /// Calls `visit(first, last)` with the numbers of each run of the block's chunks, in rising order.
    template <typename Visit>
    void forEachRun(const Block& block, const Visit& visit) const
    {
        const std::size_t fastest = rank() - 1;
        for (Dimensions at = block.first;;) {
            std::uint64_t number = 0;
            for (std::size_t axis = 0; axis < rank(); ++axis)
                number = number * m_counts[axis] + at[axis];
            visit(number, number + (block.last[fastest] - at[fastest]));
            std::size_t axis = fastest;
            for (; axis > 0 && ++at[axis - 1] > block.last[axis - 1]; --axis)
                at[axis - 1] = block.first[axis - 1];
            if (axis == 0)
                return;
        }
    }

private:
    Dimensions m_shape;
    Dimensions m_chunkShape;
    Dimensions m_counts;
};

/// Whole rows of about `bytes`, so that each such chunk is one stretch of an array in C order.
Dimensions stretchShape(const Dimensions& shape, std::uint64_t elementBytes, std::uint64_t bytes = 1 << 20);
/// The element with this number, in C order.
Dimensions coordinatesOf(std::uint64_t number, const Dimensions& shape);
std::uint64_t numberOf(const Dimensions& element, const Dimensions& shape);

Dimensions dimensionsOf(std::span<const std::uint64_t> sizes);

} // namespace h5loupe::content
