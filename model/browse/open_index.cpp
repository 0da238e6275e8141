#include "model/browse/open_index.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::browse
{
namespace
{

using format::BTree2Type;
using format::Cursor;

bool isOldTreeKind(StructureKind kind)
{
    return kind == StructureKind::BTree1Node || kind == StructureKind::SymbolTableNode;
}

bool isNewTreeKind(StructureKind kind)
{
    return kind >= StructureKind::BTree2Header && kind <= StructureKind::BTree2Leaf;
}

std::string arrayBlockLabel(StructureKind kind)
{
    const std::string_view name = infoOf(kind).name;
    return std::string(name.substr(name.find("array ") + 6));
}

} // namespace

OpenIndex::OpenIndex(format::Reader& reader, const StructureRef& member) : m_reader(reader)
{
    const Address owner = member.context.owner;
    if (owner.isDefined())
        readObject(m_shared, objectHeaderRef(owner), m_owner);
    if (m_owner.isChunked())
        m_grid.emplace(m_owner);
    if (isOldTreeKind(member.kind)) {
        m_top = {StructureKind::BTree1Node, {}, {owner, member.context.header}};
        if (member.context.header.isDefined())
            m_top.address = m_owner.symbolTable ? m_owner.symbolTable->tree : Address();
        else if (m_grid)
            m_top.address = m_owner.layout->address;
        return;
    }
    const StructureKind kind =
        isNewTreeKind(member.kind) ? StructureKind::BTree2Header : format::arrayHeaderKindOf(member.kind);
    m_top = {kind, member.kind == kind ? member.address : member.context.header, {owner}};
    if (kind == StructureKind::BTree2Header)
        m_tree = readBTree2Header(reader, m_top);
    else
        m_array = readArrayHeader(reader, m_top);
}

bool OpenIndex::holds(const StructureRef& member) const
{
    if (member.context.owner != m_top.context.owner || isOldTreeKind(member.kind) != isOldTreeKind(m_top.kind))
        return false;
    if (isOldTreeKind(member.kind))
        return member.context.header == m_top.context.header;
    const StructureKind kind =
        isNewTreeKind(member.kind) ? StructureKind::BTree2Header : format::arrayHeaderKindOf(member.kind);
    return kind == m_top.kind && (member.kind == kind ? member.address : member.context.header) == m_top.address;
}

std::string_view OpenIndex::role() const
{
    if (m_tree)
        return roleOf(m_tree->type);
    return !m_array && m_top.context.header.isDefined() ? "link name index" : "chunk index";
}

std::string_view OpenIndex::form() const
{
    if (m_array)
        return m_top.kind == StructureKind::FixedArrayHeader ? "fixed array" : "extensible array";
    return m_tree ? "v2 B-tree" : "v1 B-tree";
}

IndexKey OpenIndex::key() const
{
    if (role().ends_with("chunk index"))
        return m_grid ? IndexKey::ChunkCoordinates : IndexKey::None;
    if (!m_tree || m_tree->type == BTree2Type::LinkNames)
        return IndexKey::LinkName;
    return m_tree->type == BTree2Type::AttributeNames ? IndexKey::AttributeName : IndexKey::None;
}

format::BTree1Kind OpenIndex::oldKind(bool needsNames)
{
    if (!m_top.context.header.isDefined())
        return {m_grid ? m_grid->rank() : 1};
    if (needsNames && !m_names)
        m_names = readLocalHeap(m_reader, m_top.context.header);
    return {std::nullopt, m_names ? &*m_names : nullptr};
}

format::HeapObjects* OpenIndex::heap()
{
    const bool holdsLinks = m_tree && (m_tree->type == BTree2Type::LinkNames || m_tree->type == BTree2Type::LinkOrder);
    const bool holdsAttributes =
        m_tree && (m_tree->type == BTree2Type::AttributeNames || m_tree->type == BTree2Type::AttributeOrder);
    const Address address = holdsLinks        ? m_owner.denseLinks.heap
                            : holdsAttributes ? m_owner.denseAttributes.heap
                                              : Address();
    if (!m_heap && address.isDefined())
        m_heap.emplace(m_reader, StructureRef{StructureKind::FractalHeapHeader, address, {m_top.context.owner}});
    return m_heap ? &*m_heap : nullptr;
}

std::uint64_t OpenIndex::likelyNodeBytes() const
{
    return m_tree ? m_tree->nodeSize : 4096;
}

std::pair<IndexNode, std::uint64_t> OpenIndex::readNode(const StructureRef& ref)
{
    IndexNode node{ref, "header"};
    format::Status status;
    if (ref.kind == StructureKind::SymbolTableNode) {
        format::SymbolNode symbols;
        readSymbolNode(m_reader, ref, symbols);
        node = {ref, "symbols", symbols.entries.size(), symbols.capacity};
        status = symbols.status;
    } else if (ref.kind == StructureKind::BTree1Node) {
        const format::BTree1Kind kind = oldKind(false);
        const format::BTree1Node old = readBTree1Node(m_reader, ref, kind);
        node = {ref,
                ref.address == m_top.address ? "root"
                : old.level > 0              ? "internal"
                                             : "leaf",
                old.count, kind.capacity(m_reader.file())};
        for (std::size_t index = 0; index < old.count && (old.level > 0 || !kind.rank); ++index)
            node.children.push_back(old.childRef(index));
        status = old.status;
    } else if (ref.kind == StructureKind::BTree2Header) {
        if (m_tree->status.isReadable && m_tree->root.address.isDefined())
            node.children.push_back(m_tree->rootRef());
        status = m_tree->status;
    } else if (m_tree) {
        const std::uint16_t depth = ref.context.depth;
        const format::BTree2Node read = readBTree2Node(m_reader, *m_tree, ref);
        node = {ref,
                depth == m_tree->depth ? "root"
                : depth > 0            ? "internal"
                                       : "leaf",
                read.count, depth < m_tree->nodeInfo.size() ? m_tree->nodeInfo[depth].maxRecords : 0};
        for (const format::NodePointer& child : read.children)
            node.children.push_back(m_tree->nodeRef(child, static_cast<std::uint16_t>(depth - 1)));
        status = read.status;
    } else if (ref.kind == m_top.kind) {
        if (m_array->root)
            node.children.push_back(m_array->root->ref);
        status = m_array->status;
    } else {
        const format::ArrayBlock block = readArrayBlock(m_reader, *m_array, ref);
        node = {ref, arrayBlockLabel(ref.kind), 0, block.childSlots};
        for (Cursor cursor(block.elements, status, m_reader.widths());
             m_array->elementBytes > 0 && cursor.remaining() >= m_array->elementBytes; ++node.capacity)
            node.records += decodeChunkEntry(cursor, m_array->elementBytes, 0).bytes.start.isDefined() ? 1 : 0;
        for (const format::ArrayChild& child : block.children) {
            if (child.isWritten)
                node.children.push_back(child.ref);
        }
        node.records += node.children.size();
        status = block.status;
    }
    std::erase_if(node.children,
                  [&](const StructureRef& child) { return !child.address.isDefined() || child.isSameStructure(ref); });
    if (status.fault && status.fault->code != format::FaultCode::ChangedWhileReading)
        node.fault = status.fault;
    return {std::move(node), status.size};
}

std::optional<StructureRef> OpenIndex::showChunk(Cursor& cursor, ByteRange bytes, const Dimensions* offset) const
{
    if (!bytes.start.isDefined()) {
        cursor.summarise([] { return "not written"; });
        return std::nullopt;
    }
    const StructureRef chunk{StructureKind::Chunk, bytes.start, {.owner = m_top.context.owner, .count = bytes.size}};
    if (cursor.isRecording() && !cursor.recorder()->currentGroup().children.empty())
        cursor.recorder()->currentGroup().children.front().link = chunk;
    if (offset)
        cursor.derive("coordinates", "The chunk's first element.", [&] { return coordinatesText(*offset); });
    cursor.summarise([&] {
        return fmt::format("chunk {}at {}", offset ? coordinatesText(*offset) + " " : "", toText(bytes.start));
    });
    return chunk;
}

std::optional<StructureRef> OpenIndex::decodeElement(Cursor& element, std::uint64_t slot) const
{
    const format::ChunkEntry entry =
        decodeChunkEntry(element, m_array->elementBytes, m_grid ? m_owner.layout->chunkBytes() : 0);
    Dimensions offset;
    if (m_grid)
        m_grid->offsetOfSlot(slot, offset);
    return showChunk(element, entry.bytes, m_grid ? &offset : nullptr);
}

RecordMeaning OpenIndex::decodeChunkRecord(Cursor& record) const
{
    if (!m_grid || !recordKeyOf(*m_tree, m_reader.widths(), m_grid->rank()))
        return {};
    const format::ChunkEntry entry =
        decodeChunkEntry(record, m_tree->recordSize - 8 * m_grid->rank(), m_owner.layout->chunkBytes());
    Dimensions offset;
    decodeScaledOffsets(record, m_grid->rank(), offset);
    m_grid->scaleUp(offset);
    return {std::nullopt, offset, showChunk(record, entry.bytes, &offset)};
}

RecordMeaning OpenIndex::decodeMessageRecord(Cursor& record)
{
    const format::MessageRecord decoded = format::decodeMessageRecord(record, m_tree->type);
    if (!record.ok() || !heap())
        return {};
    format::Status holder;
    format::Bytes bytes;
    if (decoded.isShared) {
        const auto& found = m_shared.find(format::MessageType::Attribute, {{}, decoded.heapId});
        std::tie(holder.ref, bytes) = std::pair(found.holder, found.block.bytes);
    } else if (const format::HeapObject object = m_heap->find(decoded.heapId); !object.bytes.empty()) {
        std::tie(holder.ref, bytes) =
            std::pair(object.holder ? object.holder->ref : m_heap->header().status.ref, object.bytes);
    }

    Cursor message(bytes, {}, holder, m_reader.widths());
    RecordMeaning meaning;
    format::LinkMessage link;
    if (m_tree->type <= BTree2Type::LinkOrder) {
        link = decodeLink(message);
        meaning.name = link.name;
    } else {
        meaning.name = decodeAttribute(message, {m_shared, m_owner.namedTypes}).name;
    }
    if (!message.ok()) {
        record.summarise([] { return "not found in the heap"; });
        return {};
    }
    record.derive("name", "Read from the heap, through the heap ID.", [&] { return printable(*meaning.name); });
    record.link(holder.ref);
    record.summarise([&] { return printable(*meaning.name); });
    if (link.target.isDefined()) {
        meaning.target = objectHeaderRef(link.target);
        if (record.isRecording())
            record.recorder()->add({"object",
                                    "object",
                                    toText(link.target),
                                    "The header that the link leads to.",
                                    {},
                                    link.target,
                                    meaning.target});
    } else if (link.kind != LinkKind::Hard) {
        record.derive("destination", "Where the link points; it is not followed.",
                      [&] { return printable(link.destination()); });
    }
    return meaning;
}

RecordMeaning OpenIndex::decodeRecord(Cursor& record)
{
    RecordMeaning meaning;
    const BTree2Type type = m_tree->type;
    if (type == BTree2Type::Chunks || type == BTree2Type::FilteredChunks) {
        meaning = decodeChunkRecord(record);
    } else if (type >= BTree2Type::LinkNames && type <= BTree2Type::AttributeOrder) {
        meaning = decodeMessageRecord(record);
    } else if (type >= BTree2Type::IndirectHugeObjects && type <= BTree2Type::DirectFilteredHugeObjects) {
        const format::HugeObjectRecord huge = decodeHugeObjectRecord(record, type);
        meaning.target = huge.ref(m_top.context.owner, {});
        record.summarise(
            [&] { return fmt::format("{} at {}", countOf(huge.stored.size, "byte"), toText(huge.stored.start)); });
        record.linkGroup(*meaning.target);
    }
    record.bytes(record.remaining(), "bytes",
                 "Not decoded: the record's type is unknown, or its owner cannot be read.");
    return meaning;
}

} // namespace h5loupe::browse
