#pragma once

#include "model/format/btree2/btree2.h"
#include "model/format/core/dimensions.h"

namespace h5loupe::format
{

/// Types 1 to 4: an object too large for a fractal heap's blocks.
struct HugeObjectRecord {
    ByteRange stored;
    std::uint32_t filterMask = 0;
    /// Before filtering.
    std::uint64_t size = 0;
    std::uint64_t id = 0;

    StructureRef ref(Address owner, Address heap) const
    {
        return {StructureKind::HugeObject, stored.start, {owner, heap, stored.size, size, 0, filterMask}};
    }
};

/// Heap IDs hold a number that the tree turns into an address, and not the address itself.
constexpr bool numbersHugeObjects(BTree2Type type)
{
    return isAnyOf(type, BTree2Type::IndirectHugeObjects, BTree2Type::IndirectFilteredHugeObjects);
}

HugeObjectRecord decodeHugeObjectRecord(Cursor& cursor, BTree2Type type);

/// Types 5 to 9: a link, attribute or shared message.
struct MessageRecord {
    /// Empty for a shared message that stays in an object header.
    Bytes heapId;
    std::optional<std::uint32_t> hash;
    /// The ID is one of the file's heap of shared attributes, not of the object's own.
    bool isShared = false;
    /// Of an attribute.
    std::uint32_t order = 0;
};

MessageRecord decodeMessageRecord(Cursor& cursor, BTree2Type type);

/// Types 10 and 11 start with this, and it is the whole element of a fixed or extensible array.
struct ChunkEntry {
    ByteRange bytes;
    std::uint32_t filterMask = 0;
};

/// `entryBytes` tells whether there is a size, and how wide; without one, the chunk has `plainBytes`.
[[gnu::always_inline]] inline ChunkEntry decodeChunkEntry(auto& cursor, std::size_t entryBytes,
                                                          std::uint64_t plainBytes)
{
    ChunkEntry entry{{cursor.address("chunk_address", "Where the chunk lies; undefined until written."), plainBytes}};
    if (const std::size_t fixedBytes = cursor.widths().address + 4U; entryBytes > fixedBytes) {
        entry.bytes.size = cursor.number(entryBytes - fixedBytes, "chunk_size", "Its stored size, after filtering.");
        entry.filterMask = cursor.hex32("filter_mask", "A set bit marks a filter that was skipped.");
    }
    return entry;
}

/// The rest of types 10 and 11: the chunk's place, counted in chunks.
[[gnu::always_inline]] inline void decodeScaledOffsets(auto& cursor, std::size_t rank, Dimensions& scaled)
{
    scaled.resize(rank);
    for (std::size_t axis = 0; axis < rank; ++axis)
        scaled[axis] = cursor.number(8, "scaled_offset", "The chunk's place in one dimension, counted in chunks.");
}

/// Where the numbers by which a tree is ordered lie in each record.
struct RecordKey {
    std::size_t offset = 0;
    std::size_t width = 0;
    std::size_t count = 1;
    /// Hashes may collide.
    bool mayRepeat = false;

    [[gnu::always_inline]] std::strong_ordering compare(Bytes left, Bytes right) const
    {
        // The keys of chunks are the ones that come in millions, so their width is made a constant.
        return width == 8 ? compareParts(left.data(), right.data(), 8) : compareParts(left.data(), right.data(), width);
    }

    /// The first of `records` records, `stride` bytes apart, that does not sort after the one before; else `records`.
    std::size_t firstOutOfOrder(Bytes bytes, std::size_t records, std::size_t stride) const;

private:
    [[gnu::always_inline]] std::strong_ordering compareParts(const std::uint8_t* left, const std::uint8_t* right,
                                                             std::size_t step) const
    {
        for (std::size_t at = offset, end = offset + count * step; at < end; at += step) {
            if (const std::uint64_t ours = littleEndian({left + at, step}), theirs = littleEndian({right + at, step});
                ours != theirs)
                return ours <=> theirs;
        }
        return std::strong_ordering::equal;
    }
};

/// Nothing if the header's record size does not suit its type. Only chunk trees use `rank`.
std::optional<RecordKey> recordKeyOf(const BTree2Header& header, Widths widths, std::size_t rank);

std::size_t sharedRecordBytes(Widths widths);

} // namespace h5loupe::format
