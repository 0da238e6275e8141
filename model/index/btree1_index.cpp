#include "model/index/btree1_index.h"

namespace h5loupe::index
{

using format::BTree1Node;
using format::SymbolNode;

void BTree1Index::read(const StructureRef& ref, Node& node, format::Recorder* recorder)
{
    node.stored = readBTree1Node(reader(), ref, m_kind, recorder);
}

void BTree1Index::forEachChild(const Node& node, const VisitChild& visit) const
{
    const auto* stored = std::get_if<BTree1Node>(&node.stored);
    // Chunks are records.
    if (!stored || (stored->level == 0 && m_kind.rank))
        return;
    const StructureKind kind = stored->level > 0 ? StructureKind::BTree1Node : StructureKind::SymbolTableNode;
    const std::uint64_t bytes =
        stored->level > 0 ? m_kind.nodeBytes(reader().file()) : symbolNodeBytes(reader().file());
    for (std::size_t position = 0; position < stored->count; ++position) {
        visit({{kind, stored->child(position), root().context},
               position,
               bytes,
               stored->key(position),
               stored->key(position + 1)});
    }
}

NodeFill BTree1Index::fillOf(const Node& node) const
{
    const auto& stored = node.as<BTree1Node>();
    const NodeRole role = stored.status.ref.address == root().address ? NodeRole::Root
                          : stored.level > 0                          ? NodeRole::Internal
                                                                      : NodeRole::Leaf;
    return {role, stored.count, m_kind.capacity(reader().file())};
}

format::ChunkKey ChunkBTree1::decodeKey(Bytes key, Dimensions& offset) const
{
    format::Status ignored;
    format::Cursor cursor(key, {}, ignored, reader().widths());
    return decodeChunkKey(cursor, *m_kind.rank, offset);
}

void ChunkBTree1::forEachRecord(const Node& node, const VisitRecord& visit) const
{
    ChunkRecord chunk;
    forEachChunk(node, chunk, [&](std::size_t position) { visit({position, chunk}); });
}

Index::Step ChunkBTree1::stepToward(const Node& node, const Key& key)
{
    const auto& stored = node.as<BTree1Node>();
    Dimensions offset;
    const auto compareKey = [&](std::size_t position) {
        const std::uint64_t elementOffset = decodeKey(stored.key(position), offset).elementOffset;
        const auto order = offset <=> std::get<Dimensions>(key);
        return order != 0 ? order : elementOffset <=> 0;
    };
    // A child holds its left key.
    std::size_t position = 0;
    while (position < stored.count && compareKey(position + 1) <= 0)
        ++position;
    if (position == stored.count)
        return {};
    if (stored.level > 0)
        return stored.childRef(position);
    if (compareKey(position) != 0)
        return {};
    return Match{{stored.block.location + stored.keyOffset(position), stored.keyBytes + stored.widths.address},
                 stored.childRef(position),
                 decodeKey(stored.key(position), offset).filterMask};
}

const format::LocalHeapData& SymbolTableIndex::names()
{
    if (!m_names)
        m_kind.names = &m_names.emplace(readLocalHeap(reader(), root().context.header));
    return *m_names;
}

void SymbolTableIndex::read(const StructureRef& ref, Node& node, format::Recorder* recorder)
{
    const format::LocalHeapData* shownNames = recorder ? &names() : nullptr;
    if (ref.kind != StructureKind::SymbolTableNode)
        return BTree1Index::read(ref, node, recorder);
    if (!std::holds_alternative<SymbolNode>(node.stored))
        node.stored = SymbolNode();
    readSymbolNode(reader(), ref, node.as<SymbolNode>(), recorder, shownNames);
}

void SymbolTableIndex::forEachRecord(const Node& node, const VisitRecord& visit) const
{
    const auto* symbols = std::get_if<SymbolNode>(&node.stored);
    for (Record record; symbols && record.position < symbols->entries.size(); ++record.position) {
        record.content = symbols->entries[record.position];
        visit(record);
    }
}

NodeFill SymbolTableIndex::fillOf(const Node& node) const
{
    const auto* symbols = std::get_if<SymbolNode>(&node.stored);
    return symbols ? NodeFill{NodeRole::Symbols, symbols->entries.size(), symbols->capacity}
                   : BTree1Index::fillOf(node);
}

Index::Step SymbolTableIndex::stepToward(const Node& node, const Key& key)
{
    const std::string_view name = std::get<std::string_view>(key);
    Step step;
    // A child holds its right key.
    forEachChild(node, [&](const Child& child) {
        if (std::holds_alternative<std::monostate>(step) && names().textAt(format::littleEndian(child.upper)) >= name)
            step = child.ref;
    });
    forEachRecord(node, [&](const Record& record) {
        const auto& entry = record.as<format::SymbolEntry>();
        if (names().textAt(entry.nameOffset) != name)
            return;
        const std::uint64_t entryBytes = symbolEntryBytes(reader().widths());
        const bool isHardLink = !entry.valueOffset && entry.header.isDefined();
        step = Match{{node.as<SymbolNode>().firstEntry + record.position * entryBytes, entryBytes},
                     isHardLink ? std::optional(objectHeaderRef(entry.header)) : std::nullopt};
    });
    return step;
}

void SymbolTableIndex::countHeapReads(Search& search)
{
    // libhdf5 loads a local heap whole.
    search.reads += 2;
    search.bytesRead += names().status.size;
}

} // namespace h5loupe::index
