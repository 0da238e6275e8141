#pragma once

#include "model/format/core/cursor.h"
#include "model/format/core/dimensions.h"
#include "model/format/core/object_kinds.h"

namespace h5loupe::format
{

enum class ChunkIndexType : std::uint8_t {
    BTree1 = 0,
    SingleChunk = 1,
    Implicit = 2,
    FixedArray = 3,
    ExtensibleArray = 4,
    BTree2 = 5
};

/// Specification IV.A.3.i.
struct Layout {
    std::uint8_t version = 0;
    LayoutClass layoutClass = LayoutClass::Contiguous;
    /// Of the values, the chunk index, or a virtual dataset's global heap.
    Address address;
    /// Of compact or contiguous values, or of a filtered single chunk. Versions 1 and 2 store none for contiguous ones.
    std::optional<std::uint64_t> size;
    ChunkIndexType index = ChunkIndexType::BTree1;
    Dimensions chunkShape;
    std::uint64_t elementBytes = 0;
    std::uint32_t filterMask = 0;
    /// A chunk that reaches past the dataset's shape is stored as it is.
    bool hasUnfilteredEdges = false;
    /// They point into the message.
    Bytes compactValues;
    /// The object in the global heap that holds a virtual dataset's mappings.
    std::uint32_t heapIndex = 0;

    std::uint64_t chunkBytes() const { return cappedProduct(chunkShape.product(), elementBytes); }
};

Layout decodeLayout(Cursor& cursor);

/// The bytes of a filtered chunk's entry in an array or v2 B-tree. libhdf5 believes this, and not the index's header.
std::size_t filteredEntryBytes(const Layout& layout, Widths widths);

/// What the layout's address leads to.
StructureRef storageOf(const Layout& layout, Address owner);

/// "v1 B-tree", "single chunk".
std::string_view nameOf(ChunkIndexType index);

} // namespace h5loupe::format
