#include "model/format/btree2/btree2_records.h"

namespace h5loupe::format
{
namespace
{

constexpr std::size_t linkIdBytes = 7;
constexpr std::size_t attributeIdBytes = 8;

Bytes decodeHeapIdField(Cursor& cursor, std::size_t size)
{
    return cursor.bytes(size, {"heap_id", "heap ID"}, "Says where the message lies in the fractal heap.");
}

MessageRecord decodeSharedRecord(Cursor& cursor)
{
    MessageRecord record;
    const std::uint8_t place = cursor.choice("location", "Where the message lies.", {"heap", "object header"});
    record.hash = cursor.hex32("hash", "The hash of the message, by which the index is ordered.");
    if (place == 0) {
        cursor.u32("reference_count", "The number of objects that use the message.");
        record.heapId = decodeHeapIdField(cursor, attributeIdBytes);
    } else {
        cursor.reserved(1);
        cursor.u8("message_type", "The kind of message.");
        cursor.u16("creation_index", "Tells it from others of its type in that header.");
        const Address object = cursor.address("object_address", "The only object that uses the message so far.");
        cursor.link({StructureKind::ObjectHeader, object, {.owner = object}});
    }
    cursor.unused();
    return record;
}

} // namespace

HugeObjectRecord decodeHugeObjectRecord(Cursor& cursor, BTree2Type type)
{
    HugeObjectRecord record;
    record.stored.start = cursor.address("address", "Where the object lies.");
    record.size = record.stored.size = cursor.length("length", "Its stored size.");
    if (type == BTree2Type::IndirectFilteredHugeObjects || type == BTree2Type::DirectFilteredHugeObjects) {
        record.filterMask = cursor.hex32("filter_mask", "A set bit marks a filter that was skipped.");
        record.size = cursor.length("unfiltered_length", "Its size before filtering.");
    }
    if (numbersHugeObjects(type))
        record.id = cursor.length({"object_id", "object ID"}, "The number that its heap ID holds.");
    return record;
}

MessageRecord decodeMessageRecord(Cursor& cursor, BTree2Type type)
{
    constexpr auto hashExplanation = "The lookup3 hash of the name, by which the tree is ordered.";
    constexpr auto orderExplanation = "Its place in the order of creation.";
    MessageRecord record;
    if (type == BTree2Type::SharedMessages) {
        record = decodeSharedRecord(cursor);
        return record;
    }
    if (type == BTree2Type::LinkNames || type == BTree2Type::LinkOrder) {
        if (type == BTree2Type::LinkNames)
            record.hash = cursor.hex32("name_hash", hashExplanation);
        else
            cursor.number(8, "creation_order", orderExplanation);
        record.heapId = decodeHeapIdField(cursor, linkIdBytes);
        return record;
    }
    record.heapId = decodeHeapIdField(cursor, attributeIdBytes);
    record.isShared = (cursor.flags(1, "message_flags", "As in an object header.", {"constant", "shared"}) & 2) != 0;
    record.order = cursor.u32("creation_order", orderExplanation);
    if (type == BTree2Type::AttributeNames)
        record.hash = cursor.hex32("name_hash", hashExplanation);
    return record;
}

std::size_t RecordKey::firstOutOfOrder(Bytes bytes, std::size_t records, std::size_t stride) const
{
    for (std::size_t index = 1; index < records; ++index) {
        const auto order = compare(bytes.subspan((index - 1) * stride), bytes.subspan(index * stride));
        if (order > 0 || (order == 0 && !mayRepeat))
            return index;
    }
    return records;
}

std::size_t sharedRecordBytes(Widths widths)
{
    return 5 + std::max(12U, 4U + widths.address);
}

std::optional<RecordKey> recordKeyOf(const BTree2Header& header, Widths widths, std::size_t rank)
{
    const std::size_t address = widths.address;
    const std::size_t length = widths.length;
    const std::size_t size = header.recordSize;
    const auto ifSize = [&](std::size_t expected, RecordKey key) {
        return size == expected ? std::optional(key) : std::nullopt;
    };
    switch (header.type) {
    case BTree2Type::IndirectHugeObjects:
        return ifSize(address + 2 * length, {size - length, length});
    case BTree2Type::IndirectFilteredHugeObjects:
        return ifSize(address + 3 * length + 4, {size - length, length});
    case BTree2Type::DirectHugeObjects:
        return ifSize(address + length, {0, address});
    case BTree2Type::DirectFilteredHugeObjects:
        return ifSize(address + 2 * length + 4, {0, address});
    case BTree2Type::LinkNames:
        return ifSize(4 + linkIdBytes, {0, 4, 1, true});
    case BTree2Type::LinkOrder:
        return ifSize(8 + linkIdBytes, {0, 8});
    case BTree2Type::SharedMessages:
        return ifSize(sharedRecordBytes(widths), {1, 4, 1, true});
    case BTree2Type::AttributeNames:
        return ifSize(attributeIdBytes + 9, {attributeIdBytes + 5, 4, 1, true});
    case BTree2Type::AttributeOrder:
        return ifSize(attributeIdBytes + 5, {attributeIdBytes + 1, 4});
    case BTree2Type::Chunks:
        return ifSize(address + 8 * rank, {address, 8, rank});
    case BTree2Type::FilteredChunks:
        // The width of the chunk's size differs between layout versions.
        return ifSize(
            std::clamp(size, address + 5 + 8 * rank, address + 4 + std::max<std::size_t>(8, length) + 8 * rank),
            {size - 8 * rank, 8, rank});
    case BTree2Type::Test:
        break;
    }
    return std::nullopt;
}

} // namespace h5loupe::format
