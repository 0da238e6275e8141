#include "model/index/open_index.h"

#include "model/index/array_index.h"
#include "model/index/btree1_index.h"
#include "model/index/btree2_index.h"

namespace h5loupe::index
{
namespace
{

/// For a member of any form of index that has a header.
StructureRef headerAbove(const StructureRef& member)
{
    const StructureKind kind =
        formOf(member.kind) == IndexForm::BTree2 ? StructureKind::BTree2Header : format::arrayHeaderKindOf(member.kind);
    return {kind, member.kind == kind ? member.address : member.context.header, {member.context.owner}};
}

} // namespace

OpenIndex::OpenIndex(format::Reader& reader, const StructureRef& member) : m_shared(reader)
{
    if (member.context.owner.isDefined())
        readObject(m_shared, objectHeaderRef(member.context.owner), m_owner);
    if (m_owner.isChunked())
        m_grid.emplace(m_owner);
    if (formOf(member.kind) == IndexForm::BTree1)
        m_index = openBTree1(member);
    else if (formOf(member.kind) == IndexForm::BTree2)
        m_index = openBTree2(headerAbove(member));
    else
        m_index = std::make_unique<ArrayIndex>(reader, headerAbove(member), grid());
}

std::unique_ptr<Index> OpenIndex::openBTree1(const StructureRef& member)
{
    StructureRef root{StructureKind::BTree1Node, {}, {member.context.owner, member.context.header}};
    if (member.context.header.isDefined() || member.kind == StructureKind::SymbolTableNode) {
        root.address = m_owner.symbolTable ? m_owner.symbolTable->tree : Address();
        return std::make_unique<SymbolTableIndex>(m_shared.reader(), root);
    }
    root.address = m_grid ? m_owner.layout->address : Address();
    return std::make_unique<ChunkBTree1>(m_shared.reader(), root, grid());
}

std::unique_ptr<Index> OpenIndex::openBTree2(const StructureRef& header)
{
    using format::BTree2Use;
    const BTree2Use use = useOf(readBTree2Header(m_shared.reader(), header).type);
    const Address heap = isAnyOf(use, BTree2Use::LinkNames, BTree2Use::LinkOrder) ? m_owner.denseLinks.heap
                         : isAnyOf(use, BTree2Use::AttributeNames, BTree2Use::AttributeOrder)
                             ? m_owner.denseAttributes.heap
                             : Address();
    if (heap.isDefined())
        m_heap.emplace(m_shared.reader(), StructureRef{StructureKind::FractalHeapHeader, heap, {header.context.owner}});
    return std::make_unique<BTree2Index>(m_shared.reader(), header,
                                         BTree2Context{grid(), m_heap ? &*m_heap : nullptr, &m_shared});
}

bool OpenIndex::holds(const StructureRef& member) const
{
    const StructureRef& root = m_index->root();
    if (formOf(member.kind) != m_index->form() || member.context.owner != root.context.owner)
        return false;
    if (m_index->form() != IndexForm::BTree1)
        return headerAbove(member).isSameStructure(root);
    return member.context.header == root.context.header &&
           (member.kind != StructureKind::SymbolTableNode || m_index->key() == IndexKey::LinkName);
}

} // namespace h5loupe::index
