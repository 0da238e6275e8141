#pragma once

#include "model/format/core/load.h"
#include "model/format/message/filter_pipeline.h"

namespace h5loupe::format
{

/// Specification III.G. The heap's offsets are laid out in rows of `width` blocks: two rows of the starting size, and
/// then doubling. A block too large to be direct is an indirect block, laid out in the same way.
struct FractalHeapHeader {
    Status status;
    /// Holds what `filters` points into.
    Block block;
    std::uint16_t idBytes = 0;
    bool checksumsDirectBlocks = false;
    std::uint32_t largestManagedObject = 0;
    Address hugeObjectIndex;
    Address freeSpace;
    /// The range of heap offsets in use.
    std::uint64_t managedBytes = 0;
    /// Managed, huge and tiny together.
    std::uint64_t objects = 0;
    std::uint16_t width = 0;
    std::uint64_t startingBlockBytes = 0;
    std::uint64_t largestDirectBytes = 0;
    std::uint16_t offsetBits = 0;
    std::optional<FilterPipeline> filters;
    /// A block's context gives its heap offset as position, its stored size as count, and its rows as depth.
    std::optional<StructureRef> root;

    std::size_t offsetBytes() const { return divideUp(offsetBits, 8); }
    std::size_t lengthBytes() const;
    std::uint64_t rowBlockBytes(unsigned row) const { return startingBlockBytes << (row == 0 ? 0 : row - 1); }
    std::uint64_t rowOffset(unsigned row) const { return row == 0 ? 0 : rowBlockBytes(row) * width; }
    /// The row that holds an offset, counted from the start of an indirect block.
    unsigned rowOf(std::uint64_t offset) const
    {
        return static_cast<unsigned>(std::bit_width(offset >> (floorLog2(startingBlockBytes) + floorLog2(width))));
    }
    /// The size, before filtering, of the direct block that starts at a heap offset.
    std::uint64_t directBlockBytes(std::uint64_t offset) const;
    /// Where the objects of a direct block start.
    std::size_t directHeaderBytes(Widths widths) const
    {
        return 5 + widths.address + offsetBytes() + (checksumsDirectBlocks ? 4 : 0);
    }
};

FractalHeapHeader readFractalHeapHeader(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

struct FractalHeapBlock {
    Status status;
    /// A direct block's bytes, unfiltered, from its signature on.
    Block content;
    /// An indirect block's slots, row by row; with an undefined address where empty.
    std::vector<StructureRef> children;
};

/// A direct or indirect block, or a huge object.
FractalHeapBlock readFractalHeapBlock(Reader& reader, const FractalHeapHeader& header, const StructureRef& ref,
                                      Recorder* recorder = nullptr);

} // namespace h5loupe::format
