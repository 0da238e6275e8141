#include "model/format/message/layout.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

void decodeLayoutClass(Cursor& cursor, Layout& layout)
{
    const std::uint8_t found =
        cursor.choice("class", "How the values are stored.", {"compact", "contiguous", "chunked", "virtual"});
    if (found > (layout.version >= 4 ? 3 : 2))
        cursor.fail(FaultCode::Unsupported, fmt::format("its layout has class {}", found));
    else
        layout.layoutClass = static_cast<LayoutClass>(found);
}

std::uint8_t decodeDimensionality(Cursor& cursor)
{
    const std::uint8_t count = cursor.u8("dimensionality", "The rank plus one, as the element size counts too.");
    if (count == 0)
        cursor.flag(FaultCode::OutOfRange, "its layout has dimensionality 0");
    if (count > limits::rank + 1)
        cursor.fail(FaultCode::Limit,
                    fmt::format("its layout has {} dimensions, and the limit is {}", count - 1, limits::rank));
    return count;
}

void decodeChunkShape(Cursor& cursor, Layout& layout, unsigned dimensionality, std::size_t width)
{
    for (unsigned axis = 1; axis < dimensionality && cursor.ok(); ++axis)
        layout.chunkShape.append(cursor.number(width, "chunk_size", "A chunk's extent in one dimension."));
    layout.elementBytes = cursor.number(width, "element_size", "The bytes that one element takes.");
    if (dimensionality == 0 || layout.chunkBytes() == 0)
        cursor.fail(FaultCode::OutOfRange, "its chunks have size 0");
    else if (layout.version < 5 && layout.chunkBytes() >> 32 != 0)
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("its chunks have {}, and its layout version holds less than 4 GiB",
                                countOf(layout.chunkBytes(), "byte")));
}

void decodeCompactValues(Cursor& cursor, Layout& layout, std::size_t sizeWidth)
{
    layout.size = cursor.number(sizeWidth, "size", "The bytes of the values.");
    layout.compactValues = cursor.bytes(*layout.size, "values", "The dataset's values, kept inside its header.");
}

void decodeStorageAddress(Cursor& cursor, Layout& layout)
{
    layout.address = cursor.address("address", "Where the values or their index lie; undefined until first written.");
    if (cursor.isRecording())
        cursor.link(storageOf(layout, cursor.ref().context.owner));
}

void decodeOldLayout(Cursor& cursor, Layout& layout)
{
    const std::uint8_t dimensionality = decodeDimensionality(cursor);
    decodeLayoutClass(cursor, layout);
    cursor.reserved(5);
    if (layout.layoutClass != LayoutClass::Compact)
        decodeStorageAddress(cursor, layout);
    if (layout.layoutClass == LayoutClass::Chunked) {
        decodeChunkShape(cursor, layout, dimensionality, 4);
        return;
    }
    for (unsigned axis = 0; axis < dimensionality; ++axis)
        cursor.u32({"dimension_size", "size"}, "The extent of one dimension, or last, the element size.");
    if (layout.layoutClass == LayoutClass::Compact)
        decodeCompactValues(cursor, layout, 4);
}

/// libhdf5 checks these on opening, although only the creation of the index uses them.
void decodeIndexSetting(Cursor& cursor, FieldName name, const char* explanation, unsigned largest = 255)
{
    if (const unsigned value = cursor.u8(name, explanation); value == 0 || value > largest)
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("its layout gives the chunk index {} as \"{}\"", value, name.label()));
}

void decodeIndexedChunks(Cursor& cursor, Layout& layout)
{
    const std::uint32_t flags = cursor.knownFlags("Special cases of filtering.",
                                                  {"edge chunks are not filtered", "the single chunk is filtered"});
    const std::uint8_t dimensionality = decodeDimensionality(cursor);
    const std::uint8_t width = cursor.u8("size_width", "The bytes that each size below takes.");
    decodeChunkShape(cursor, layout, dimensionality, width);
    const std::uint8_t index =
        cursor.choice("index_type", "How a chunk is found from its coordinates.",
                      {"v1 B-tree", "single chunk", "implicit", "fixed array", "extensible array", "v2 B-tree"});
    if (index < 1 || index > 5) {
        cursor.fail(FaultCode::Unsupported, fmt::format("its chunk index has type {}", index));
        return;
    }
    layout.index = static_cast<ChunkIndexType>(index);
    layout.hasUnfilteredEdges = (flags & 1) != 0;
    const bool isFilteredSingle = layout.index == ChunkIndexType::SingleChunk && (flags & 2) != 0;
    if (isFilteredSingle) {
        layout.size = cursor.length("stored_size", "The chunk's size after filtering.");
        layout.filterMask = cursor.hex32("filter_mask", "A set bit marks a filter that was skipped.");
    } else if (layout.index == ChunkIndexType::FixedArray) {
        decodeIndexSetting(cursor, "page_bits", "A page holds 2 to this power entries.");
    } else if (layout.index == ChunkIndexType::ExtensibleArray) {
        decodeIndexSetting(cursor, "maximum_bits", "The array holds up to 2 to this power entries.");
        decodeIndexSetting(cursor, "index_block_elements", "The entries kept in the index block itself.");
        decodeIndexSetting(cursor, "minimum_pointers", "The data blocks of the smallest super block.");
        decodeIndexSetting(cursor, "minimum_elements", "The entries of the smallest data block.");
        decodeIndexSetting(cursor, "page_bits", "A page holds 2 to this power entries.");
    } else if (layout.index == ChunkIndexType::BTree2) {
        cursor.u32("node_size", "The bytes of each node.");
        decodeIndexSetting(cursor, "split_percent", "How full a node gets before it splits.", 100);
        decodeIndexSetting(cursor, "merge_percent", "How empty a node gets before it merges.", 100);
    }
    decodeStorageAddress(cursor, layout);
    if (isFilteredSingle && layout.size == 0 && layout.address.isDefined())
        cursor.flag(FaultCode::OutOfRange, "its one chunk is stored, and has size 0");
}

void decodeNewLayout(Cursor& cursor, Layout& layout)
{
    decodeLayoutClass(cursor, layout);
    switch (layout.layoutClass) {
    case LayoutClass::Compact:
        decodeCompactValues(cursor, layout, 2);
        break;
    case LayoutClass::Contiguous:
        decodeStorageAddress(cursor, layout);
        layout.size = cursor.length("size", "The bytes of the values.");
        break;
    case LayoutClass::Chunked:
        if (layout.version >= 4) {
            decodeIndexedChunks(cursor, layout);
        } else {
            const std::uint8_t dimensionality = decodeDimensionality(cursor);
            decodeStorageAddress(cursor, layout);
            decodeChunkShape(cursor, layout, dimensionality, 4);
        }
        break;
    case LayoutClass::Virtual:
        decodeStorageAddress(cursor, layout);
        layout.heapIndex = cursor.u32("heap_index", "The object in that global heap which lists the sources.");
        break;
    }
}

StructureKind topKindOf(ChunkIndexType index)
{
    switch (index) {
    case ChunkIndexType::BTree1:
        return StructureKind::BTree1Node;
    case ChunkIndexType::SingleChunk:
    case ChunkIndexType::Implicit:
        return StructureKind::Chunk;
    case ChunkIndexType::FixedArray:
        return StructureKind::FixedArrayHeader;
    case ChunkIndexType::ExtensibleArray:
        return StructureKind::ExtensibleArrayHeader;
    case ChunkIndexType::BTree2:
        return StructureKind::BTree2Header;
    }
    return StructureKind::Chunk;
}

} // namespace

Layout decodeLayout(Cursor& cursor)
{
    Layout layout;
    layout.version = cursor.version(1, 5);
    if (layout.version < 3)
        decodeOldLayout(cursor, layout);
    else
        decodeNewLayout(cursor, layout);
    cursor.summarise([&] {
        return layout.layoutClass == LayoutClass::Chunked
                   ? fmt::format("chunks of {}, {}", shapeText(layout.chunkShape), nameOf(layout.index))
                   : std::string(nameOf(layout.layoutClass));
    });
    return layout;
}

std::size_t filteredEntryBytes(const Layout& layout, Widths widths)
{
    // One byte to spare, as a filter can make a chunk larger.
    const std::size_t sizeBytes =
        layout.version >= 5 ? widths.length : std::min<std::size_t>(floorLog2(layout.chunkBytes()) / 8 + 2, 8);
    return widths.address + sizeBytes + 4;
}

StructureRef storageOf(const Layout& layout, Address owner)
{
    StructureRef ref{StructureKind::ContiguousData, layout.address, {.owner = owner}};
    if (layout.layoutClass == LayoutClass::Virtual)
        ref.kind = StructureKind::GlobalHeap;
    if (layout.layoutClass == LayoutClass::Chunked)
        ref.kind = topKindOf(layout.index);
    if (ref.kind == StructureKind::Chunk)
        ref.context.count = layout.size.value_or(layout.chunkBytes());
    return ref;
}

std::string_view nameOf(ChunkIndexType index)
{
    switch (index) {
    case ChunkIndexType::BTree1:
        return "v1 B-tree";
    case ChunkIndexType::SingleChunk:
        return "single chunk";
    case ChunkIndexType::Implicit:
        return "implicit";
    case ChunkIndexType::FixedArray:
        return "fixed array";
    case ChunkIndexType::ExtensibleArray:
        return "extensible array";
    case ChunkIndexType::BTree2:
        return "v2 B-tree";
    }
    return {};
}

} // namespace h5loupe::format
