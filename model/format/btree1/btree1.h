#pragma once

#include "model/format/core/dimensions.h"
#include "model/format/heap/local_heap.h"

namespace h5loupe::format
{

/// What a v1 node does not say of itself.
struct BTree1Kind {
    /// A chunk tree's rank; nothing for a group's tree.
    std::optional<std::size_t> rank;
    /// Used only to show the names that keys stand for.
    const LocalHeapData* names = nullptr;

    std::size_t keyBytes(Widths widths) const { return rank ? 16 + 8 * *rank : widths.length; }
    std::uint64_t capacity(const File& file) const;
    std::uint64_t nodeBytes(const File& file) const;
};

/// Specification III.A.1. Child i lies between keys i and i + 1.
struct BTree1Node {
    Status status;
    Block block;
    std::uint8_t level = 0;
    Address left;
    Address right;
    /// Those children that lie whole within the bytes.
    std::size_t count = 0;
    Widths widths;
    std::size_t keyBytes = 0;

    std::size_t keyOffset(std::size_t index) const
    {
        return 8 + 2U * widths.address + index * (keyBytes + widths.address);
    }
    Bytes key(std::size_t index) const { return block.bytes.subspan(keyOffset(index), keyBytes); }
    Address child(std::size_t index) const
    {
        return {littleEndian(block.bytes.subspan(keyOffset(index) + keyBytes, widths.address))};
    }
    /// libhdf5 clears the slots that are not in use.
    bool hasAddressPastCount() const;
    /// A node, a symbol table node or a chunk.
    StructureRef childRef(std::size_t index) const;
};

/// In a group's tree, `ref.context.header` is the local heap; in a chunk tree it is undefined.
BTree1Node readBTree1Node(Reader& reader, const StructureRef& ref, const BTree1Kind& kind,
                          Recorder* recorder = nullptr);

struct ChunkKey {
    std::uint32_t size = 0;
    std::uint32_t filterMask = 0;
    /// An offset within the element, which is 0 except in a key that ends a node.
    std::uint64_t elementOffset = 0;
};

/// The fields before the offsets.
[[gnu::always_inline]] inline ChunkKey decodeChunkKeyStart(auto& cursor)
{
    return {cursor.u32("chunk_size", "The chunk's stored size, after filtering."),
            cursor.hex32("filter_mask", "A set bit marks a filter that was skipped.")};
}

/// `offset` receives the chunk's first element.
[[gnu::always_inline]] inline ChunkKey decodeChunkKey(auto& cursor, std::size_t rank, Dimensions& offset)
{
    ChunkKey key = decodeChunkKeyStart(cursor);
    offset.resize(rank);
    for (std::size_t axis = 0; axis < rank; ++axis)
        offset[axis] = cursor.number(8, "offset", "The chunk's first element in one dimension.");
    key.elementOffset = cursor.number(8, "element_offset", "0, except in a key that only bounds the last chunk.");
    return key;
}

} // namespace h5loupe::format
