#include "model/format/object/shared_messages.h"

#include "model/base/text.h"
#include "model/format/message/file_messages.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

bool hasFault(const ObjectHeader& header)
{
    return std::ranges::any_of(header.chunks, [](const HeaderChunk& chunk) { return chunk.status.fault.has_value(); });
}

} // namespace

SharedMessageTable readSharedMessageTable(Reader& reader, Recorder* recorder)
{
    const File& file = reader.file();
    SharedMessageTable table{{{StructureKind::SharedMessageTable, file.sharedMessageTable()}}};
    const std::uint64_t size = 8 + file.sharedMessageIndexes() * (14 + std::uint64_t{2} * file.widths().address);
    const Block block = load(reader, table.status, Framing::endingInChecksum(size), recorder);
    if (!table.status.isReadable)
        return table;
    Cursor cursor(block, table.status, file.widths(), recorder);
    cursor.signature();
    for (unsigned number = 0; number < file.sharedMessageIndexes() && cursor.ok(); ++number) {
        const auto group = cursor.group("index", "The shared messages of some types.", number);
        cursor.version(0, 0);
        const bool isList =
            cursor.choice("index_type", "A list becomes a tree as it grows.", {"list", "v2 B-tree"}) == 0;
        SharedMessageIndex index;
        index.types = static_cast<std::uint16_t>(
            cursor.flags(2, "message_types", "The kinds of message that it holds.",
                         {nullptr, "dataspace", nullptr, "datatype", nullptr, "fill value", nullptr, nullptr, nullptr,
                          nullptr, nullptr, "filter pipeline", "attribute"}));
        cursor.u32("smallest_message", "Smaller messages are not shared.");
        const std::uint16_t capacity =
            cursor.u16("list_cutoff", "With more messages than this, the list becomes a tree.");
        cursor.u16("tree_cutoff", "With fewer messages than this, the tree becomes a list.");
        const std::uint16_t count = cursor.u16("message_count", "The messages that it holds.");
        const Address address = cursor.address("index_address", "The list or tree.");
        index.index =
            isList ? StructureRef{StructureKind::SharedMessageList, address, {.count = count, .position = capacity}}
                   : StructureRef{StructureKind::BTree2Header, address};
        cursor.link(index.index);
        index.heap =
            cursor.pointer(StructureKind::FractalHeapHeader, "heap_address", "The heap that holds the messages.");
        if (count > 0 && !index.heap.isDefined())
            cursor.flag(FaultCode::OutOfRange,
                        fmt::format("its index {} counts {}, and has no heap", number, countOf(count, "message")));
        cursor.summarise([&] { return countOf(count, "message"); });
        if (cursor.ok())
            table.indexes.push_back(index);
    }
    cursor.checksum();
    return table;
}

Status readSharedMessageList(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    Status status{ref};
    const std::uint64_t recordBytes = sharedRecordBytes(reader.widths());
    const std::uint64_t count = ref.context.count;
    const Block block = load(
        reader, status, {8 + std::max(count, ref.context.position) * recordBytes, 4 + count * recordBytes}, recorder);
    Cursor cursor(block, status, reader.widths(), recorder);
    cursor.signature();
    for (std::uint64_t index = 0; index < count && cursor.ok(); ++index) {
        const auto group = cursor.group("record", "One shared message.", index);
        Cursor record = cursor.part(recordBytes, "record");
        decodeMessageRecord(record, BTree2Type::SharedMessages);
    }
    cursor.checksum();
    cursor.unused();
    return status;
}

SharedReference decodeSharedReference(Cursor& cursor)
{
    SharedReference reference;
    const std::uint8_t version = cursor.version(1, 3);
    const std::uint8_t place =
        cursor.u8("sharing_type", "In version 3, 1 is the file's heap and 2 another object's header.");
    if (version == 2 && place == 1)
        cursor.flag(FaultCode::OutOfRange, "a shared message of version 2 cannot lie in a heap");
    if (version == 1)
        cursor.reserved(6U + cursor.widths().length);
    if (version == 3 && place == 1) {
        reference.heapId =
            cursor.bytes(8, {"heap_id", "heap ID"}, "Says where the message lies in the heap of shared messages.");
    } else {
        reference.object =
            cursor.address("object_address", "The header that holds the message, such as a named datatype's.");
        cursor.link({StructureKind::ObjectHeader, reference.object, {.owner = reference.object}});
        if (!reference.object.isDefined())
            cursor.fail(FaultCode::OutOfRange, "a shared message has no address");
    }
    return reference;
}

const SharedMessages::Found& SharedMessages::find(MessageType type, const SharedReference& reference)
{
    const auto [entry, isNew] = m_found.try_emplace({type, reference.object, littleEndian(reference.heapId)});
    if (isNew)
        entry->second =
            reference.heapId.empty() ? findInHeader(type, reference.object) : findInHeap(type, reference.heapId);
    return entry->second;
}

SharedMessages::Found SharedMessages::findInHeader(MessageType type, Address object)
{
    Found found;
    ObjectHeader header;
    readObjectHeader(m_reader, {StructureKind::ObjectHeader, object, {.owner = object}}, header,
                     [&](const MessageHeader& message, Cursor& body) {
                         if (message.type == type && !message.isShared)
                             found = {Block{{}, body.rest(), body.here()}.copy(), body.ref()};
                     });
    found.isObstructed = hasFault(header);
    return found;
}

/// Whether a fault in the superblock extension may be why the file seems to have no table.
bool SharedMessages::isExtensionFaulty()
{
    const Address extension = m_reader.file().superblock().extension;
    if (extension.isDefined() && !m_isExtensionFaulty) {
        ObjectHeader header;
        FileMessages ignored;
        readObjectHeader(
            m_reader, {StructureKind::ObjectHeader, extension}, header,
            [&](const MessageHeader& message, Cursor& body) { decodeFileMessage(message.type, body, ignored); });
        m_isExtensionFaulty = hasFault(header);
    }
    return m_isExtensionFaulty.value_or(false);
}

SharedMessages::Found SharedMessages::findInHeap(MessageType type, Bytes id)
{
    if (!m_reader.file().sharedMessageTable().isDefined())
        return {.isObstructed = isExtensionFaulty()};
    if (!m_table)
        m_table = readSharedMessageTable(m_reader);
    const auto bit = static_cast<unsigned>(type == MessageType::OldFillValue ? MessageType::FillValue : type);
    const auto index = std::ranges::find_if(
        m_table->indexes, [&](const SharedMessageIndex& entry) { return bit < 16 && (entry.types >> bit & 1) != 0; });
    if (index == m_table->indexes.end() || !index->heap.isDefined())
        return {.isObstructed = m_table->status.isDamaged()};
    HeapObjects& heap =
        m_heaps.try_emplace(index->heap, m_reader, StructureRef{StructureKind::FractalHeapHeader, index->heap})
            .first->second;
    const HeapObject object = heap.find(id);
    return {Block{{}, object.bytes, object.location}.copy(),
            (object.holder ? *object.holder : heap.header().status).ref,
            object.obstacle || m_table->status.isDamaged()};
}

} // namespace h5loupe::format
