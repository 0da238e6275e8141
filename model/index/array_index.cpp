#include "model/index/array_index.h"

namespace h5loupe::index
{
namespace
{

NodeRole roleOfBlock(StructureKind kind)
{
    switch (kind) {
    case StructureKind::ExtensibleArrayIndexBlock:
        return NodeRole::IndexBlock;
    case StructureKind::ExtensibleArraySuperBlock:
        return NodeRole::SuperBlock;
    case StructureKind::ExtensibleArrayPage:
    case StructureKind::FixedArrayPage:
        return NodeRole::Page;
    default:
        return NodeRole::DataBlock;
    }
}

} // namespace

using format::ArrayBlock;

inline bool ArrayIndex::decodeElement(format::Cursor& cursor, std::uint64_t slot, ChunkRecord& chunk) const
{
    const format::ChunkEntry entry = decodeChunkEntry(cursor, m_header.elementBytes, m_grid ? m_grid->chunkBytes() : 0);
    chunk.bytes = entry.bytes;
    if (!entry.bytes.start.isDefined())
        return false;
    chunk.filterMask = entry.filterMask;
    chunk.standing = slot < m_header.elements ? ChunkRecord::Standing::Sound : ChunkRecord::Standing::Uncounted;
    if (m_grid)
        m_grid->offsetOfSlot(slot, chunk.offset);
    return true;
}

void ArrayIndex::read(const StructureRef& ref, Node& node, format::Recorder* recorder)
{
    if (ref.kind == root().kind) {
        node.stored = HeaderNode{recorder ? readArrayHeader(reader(), ref, recorder).status : m_header.status};
        return;
    }
    node.stored =
        readArrayBlock(reader(), m_header, ref, recorder, [this](format::Cursor& element, std::uint64_t slot) {
            ChunkRecord chunk;
            decodeElement(element, slot, chunk);
            describeChunk(element, chunk.bytes, m_grid ? &chunk.offset : nullptr);
        });
}

void ArrayIndex::forEachChild(const Node& node, const VisitChild& visit) const
{
    std::size_t position = 0;
    const auto pass = [&](const format::ArrayChild& child) {
        visit({.ref = child.ref, .position = position++, .bytes = child.bytes, .isWritten = child.isWritten});
    };
    if (!node.isHeader())
        std::ranges::for_each(node.as<ArrayBlock>().children, pass);
    else if (m_header.root)
        pass(*m_header.root);
}

void ArrayIndex::forEachRecord(const Node& node, const VisitRecord& visit) const
{
    const auto* block = std::get_if<ArrayBlock>(&node.stored);
    if (!block || m_header.elementBytes == 0)
        return;
    format::Status ignored;
    Record record;
    ChunkRecord& chunk = record.content.emplace<ChunkRecord>();
    for (format::Cursor cursor(block->elements, ignored, reader().widths());
         cursor.remaining() >= m_header.elementBytes; ++record.position) {
        if (decodeElement(cursor, block->status.ref.context.position + record.position, chunk))
            visit(record);
    }
}

NodeFill ArrayIndex::fillOf(const Node& node) const
{
    if (node.isHeader())
        return {};
    const auto& block = node.as<ArrayBlock>();
    NodeFill fill{roleOfBlock(block.status.ref.kind), 0,
                  block.childSlots + block.elements.bytes.size() / std::max<std::size_t>(m_header.elementBytes, 1)};
    forEachRecord(node, [&](const Record&) { ++fill.used; });
    forEachChild(node, [&](const Child& child) { fill.used += child.isWritten ? 1 : 0; });
    return fill;
}

Index::Step ArrayIndex::stepToward(const Node& node, const Key& key)
{
    const std::uint64_t slot = m_grid->slotOf(std::get<Dimensions>(key));
    if (slot >= m_header.elements)
        return {};
    if (const auto* block = std::get_if<ArrayBlock>(&node.stored)) {
        const format::Block element = block->elements.part(
            format::cappedProduct(slot - block->status.ref.context.position, m_header.elementBytes),
            m_header.elementBytes);
        if (element.bytes.size() == m_header.elementBytes) {
            format::Status ignored;
            format::Cursor cursor(element, ignored, reader().widths());
            ChunkRecord chunk;
            if (!decodeElement(cursor, slot, chunk))
                return {};
            return Match{{element.location, m_header.elementBytes}, chunk.ref(owner()), chunk.filterMask};
        }
    }
    Step step;
    forEachChild(node, [&](const Child& child) {
        if (child.isWritten && slot - child.ref.context.position < child.ref.context.count)
            step = child.ref;
    });
    return step;
}

} // namespace h5loupe::index
