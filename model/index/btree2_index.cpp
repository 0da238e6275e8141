#include "model/index/btree2_index.h"

#include "model/base/text.h"
#include "model/format/core/checksum.h"

#include <fmt/format.h>

namespace h5loupe::index
{

using format::BTree2Node;
using format::BTree2Use;
using format::Cursor;

BTree2Index::BTree2Index(format::Reader& reader, const StructureRef& header, const BTree2Context& context)
    : Index(reader, header),
      m_context(context),
      m_header(readBTree2Header(reader, header)),
      m_use(useOf(m_header.type)),
      m_recordKey(recordKeyOf(m_header, reader.widths(), context.grid ? context.grid->rank() : 0))
{
}

IndexKey BTree2Index::key() const
{
    switch (m_use) {
    case BTree2Use::Chunks:
        return m_context.grid ? IndexKey::ChunkCoordinates : IndexKey::None;
    case BTree2Use::LinkNames:
        return IndexKey::LinkName;
    case BTree2Use::AttributeNames:
        return IndexKey::AttributeName;
    default:
        return IndexKey::None;
    }
}

void BTree2Index::read(const StructureRef& ref, Node& node, format::Recorder* recorder)
{
    if (ref.kind == StructureKind::BTree2Header)
        node.stored = HeaderNode{recorder ? readBTree2Header(reader(), ref, recorder).status : m_header.status};
    else
        node.stored = readBTree2Node(reader(), m_header, ref, recorder,
                                     [this](Cursor& record, std::uint64_t) { describe(record); });
}

void BTree2Index::forEachChild(const Node& node, const VisitChild& visit) const
{
    if (node.isHeader()) {
        if (m_header.status.isReadable && m_header.root.address.isDefined())
            visit({.ref = m_header.rootRef(), .bytes = m_header.nodeSize, .records = m_header.root.allRecords});
        return;
    }
    const auto& stored = node.as<BTree2Node>();
    const auto depth = static_cast<std::uint16_t>(stored.status.ref.context.depth - 1);
    for (std::size_t position = 0; position < stored.children.size(); ++position) {
        const format::NodePointer& pointer = stored.children[position];
        visit({m_header.nodeRef(pointer, depth), position, m_header.nodeSize,
               position > 0 ? stored.record(position - 1) : Bytes(),
               position < stored.count ? stored.record(position) : Bytes(), pointer.allRecords});
    }
}

void BTree2Index::decode(Cursor& cursor, Record& record) const
{
    switch (m_use) {
    case BTree2Use::Chunks:
        if (holdsChunks())
            decodeChunk(cursor, record.content.emplace<ChunkRecord>());
        break;
    case BTree2Use::HugeObjects:
        record.content = decodeHugeObjectRecord(cursor, m_header.type);
        break;
    case BTree2Use::LinkNames:
    case BTree2Use::LinkOrder:
    case BTree2Use::SharedMessages:
    case BTree2Use::AttributeNames:
    case BTree2Use::AttributeOrder:
        record.content = decodeMessageRecord(cursor, m_header.type);
        break;
    case BTree2Use::Test:
    case BTree2Use::Unknown:
        break;
    }
}

Record BTree2Index::decode(Bytes record) const
{
    format::Status ignored;
    Cursor cursor(record, {}, ignored, reader().widths());
    Record decoded;
    decode(cursor, decoded);
    return decoded;
}

void BTree2Index::forEachRecord(const Node& node, const VisitRecord& visit) const
{
    const auto* stored = std::get_if<BTree2Node>(&node.stored);
    if (!stored)
        return;
    format::Status ignored;
    Record record;
    for (; record.position < stored->count; ++record.position) {
        Cursor cursor(stored->record(record.position), {}, ignored, reader().widths());
        decode(cursor, record);
        visit(record);
    }
}

NodeFill BTree2Index::fillOf(const Node& node) const
{
    if (node.isHeader())
        return {};
    const std::uint16_t depth = node.status().ref.context.depth;
    const NodeRole role = depth == m_header.depth ? NodeRole::Root : depth > 0 ? NodeRole::Internal : NodeRole::Leaf;
    return {role, node.as<BTree2Node>().count,
            depth < m_header.nodeInfo.size() ? m_header.nodeInfo[depth].maxRecords : 0};
}

format::HeapObject BTree2Index::objectOf(const format::MessageRecord& record)
{
    if (!record.isShared)
        return m_context.heap->find(record.heapId);
    const auto& found = m_context.shared->find(format::MessageType::Attribute, {{}, record.heapId});
    m_sharedHolder.ref = found.holder;
    return {found.block.bytes, found.block.location, &m_sharedHolder, found.isObstructed ? &m_sharedHolder : nullptr};
}

std::optional<BTree2Index::Message> BTree2Index::messageOf(const format::MessageRecord& record)
{
    const format::HeapObject object = objectOf(record);
    format::Status status{(object.holder ? *object.holder : m_context.heap->header().status).ref};
    Cursor cursor(object.bytes, {}, status, reader().widths());
    Message message{.holder = status.ref};
    if (isAnyOf(m_use, BTree2Use::LinkNames, BTree2Use::LinkOrder)) {
        message.name = message.link.emplace(decodeLink(cursor)).name;
    } else {
        std::vector<Address> namedTypes;
        message.name = decodeAttribute(cursor, {*m_context.shared, namedTypes}).name;
    }
    return cursor.ok() ? std::optional(message) : std::nullopt;
}

std::strong_ordering BTree2Index::compare(const Record& record, const Key& key, Match& match)
{
    if (const auto* chunk = std::get_if<ChunkRecord>(&record.content)) {
        match.target = chunk->bytes.start.isDefined() ? std::optional(chunk->ref(owner())) : std::nullopt;
        match.filterMask = chunk->filterMask;
        return chunk->offset <=> std::get<Dimensions>(key);
    }
    const auto* named = std::get_if<format::MessageRecord>(&record.content);
    if (!named)
        return std::strong_ordering::less;
    // Only a record with the same hash costs a visit to the heap.
    const std::string_view name = std::get<std::string_view>(key);
    if (const auto order = named->hash <=> format::lookup3(format::asBytes(name)); order != 0)
        return order;
    const std::optional<Message> message = m_context.heap ? messageOf(*named) : std::nullopt;
    if (!message)
        return std::strong_ordering::less;
    const bool isHardLink = message->link && message->link->target.isDefined();
    match.target = isHardLink ? std::optional(objectHeaderRef(message->link->target)) : std::nullopt;
    return message->name <=> name;
}

Index::Step BTree2Index::stepToward(const Node& node, const Key& key)
{
    std::size_t position = 0;
    for (const auto* stored = std::get_if<BTree2Node>(&node.stored); stored && position < stored->count; ++position) {
        Match match{stored->rangeOf(position)};
        const auto order = compare(decode(stored->record(position)), key, match);
        if (order == 0)
            return match;
        if (order > 0)
            break;
    }
    Step step;
    forEachChild(node, [&](const Child& child) {
        if (child.position == position && child.ref.address.isDefined())
            step = child.ref;
    });
    return step;
}

void BTree2Index::countHeapReads(Search& search)
{
    if (m_context.heap && m_header.status.isReadable) {
        search.reads += m_context.heap->loads();
        search.bytesRead += m_context.heap->bytesLoaded();
    }
}

void BTree2Index::describeMessage(Cursor& cursor, const format::MessageRecord& record)
{
    const std::optional<Message> message = messageOf(record);
    if (!message) {
        cursor.summarise([] { return "not found in the heap"; });
        return;
    }
    cursor.derive("name", "Read from the heap, through the heap ID.", [&] { return printable(message->name); });
    cursor.link(message->holder);
    cursor.summarise([&] { return printable(message->name); });
    const format::LinkMessage link = message->link.value_or(format::LinkMessage());
    if (link.target.isDefined()) {
        cursor.derive("object", "The header that the link leads to.", [&] { return toText(link.target); });
        cursor.recorder()->last().address = link.target;
        cursor.link(objectHeaderRef(link.target));
    } else if (link.kind != LinkKind::Hard) {
        cursor.derive("destination", "Where the link points; it is not followed.",
                      [&] { return printable(link.destination()); });
    }
}

void BTree2Index::describe(Cursor& record)
{
    Record decoded;
    decode(record, decoded);
    if (const auto* chunk = std::get_if<ChunkRecord>(&decoded.content)) {
        describeChunk(record, chunk->bytes, &chunk->offset);
    } else if (const auto* huge = std::get_if<format::HugeObjectRecord>(&decoded.content)) {
        record.summarise(
            [&] { return fmt::format("{} at {}", countOf(huge->stored.size, "byte"), toText(huge->stored.start)); });
        record.linkGroup(huge->ref(owner(), {}));
    } else if (const auto* named = std::get_if<format::MessageRecord>(&decoded.content);
               named && record.ok() && m_context.heap) {
        describeMessage(record, *named);
    }
    record.bytes(record.remaining(), "bytes",
                 "Not decoded: the record's type is unknown, or its owner cannot be read.");
}

} // namespace h5loupe::index
