#include "model/monitor/block_recogniser.h"

#include "model/format/core/signature.h"

namespace h5loupe::monitor
{

using format::StructureKind;

namespace
{

constexpr std::size_t mostKnownBlocks = 50'000;
/// No node of a B-tree is this small, and no B-tree header or fixed array header is larger.
constexpr std::size_t largestSmallHeader = 40;

} // namespace

void BlockRecogniser::beginTask(Task task)
{
    m_task = task;
    m_previous.reset();
    m_first.reset();
}

StructureKind BlockRecogniser::recognise(const BlockRead& read)
{
    if (const auto kind = format::kindWithSignature(read.bytes)) {
        if (m_known.size() >= mostKnownBlocks)
            m_known.clear();
        m_known[read.address.value] = {*kind, read.bytes.size()};
        return *kind;
    }
    if (read.allocation == AllocationClass::Superblock)
        return StructureKind::Superblock;
    if (const auto known = m_known.find(read.address.value);
        known != m_known.end() && known->second.size == read.bytes.size())
        return known->second.kind;
    return format::kindWithSignature(read.bytes, 1).value_or(inferFromPlace(read));
}

void BlockRecogniser::leave(StructureKind kind)
{
    m_previous = kind;
    if (!m_first)
        m_first = kind;
}

StructureKind BlockRecogniser::inferFromPlace(const BlockRead& read) const
{
    using enum StructureKind;
    if (m_task == Task::FindChunk)
        return inferInChunkIndex(read);
    switch (read.allocation) {
    case AllocationClass::Tree:
        if (read.bytes.size() <= largestSmallHeader)
            return BTree2Header;
        return m_previous == BTree2Header || m_previous == BTree2Internal ? BTree2Leaf : BTree1Node;
    case AllocationClass::Data:
        return m_previous == LocalHeap ? LocalHeapData : FractalHeapDirectBlock;
    case AllocationClass::Header:
        if (m_task == Task::FindLink)
            return m_previous ? FractalHeapIndirectBlock : FractalHeapHeader;
        return m_previous == ObjectHeader || m_previous == ObjectHeaderContinuation ? ObjectHeaderContinuation
                                                                                    : ObjectHeader;
    default:
        return GlobalHeap;
    }
}

StructureKind BlockRecogniser::inferInChunkIndex(const BlockRead& read) const
{
    using enum StructureKind;
    const bool isSmall = read.bytes.size() <= largestSmallHeader;
    if (read.allocation == AllocationClass::Header) {
        if (m_first)
            return ExtensibleArrayIndexBlock;
        return isSmall ? FixedArrayHeader : ExtensibleArrayHeader;
    }
    if (read.allocation == AllocationClass::Data) {
        if (m_first == FixedArrayHeader)
            return m_previous == FixedArrayHeader ? FixedArrayDataBlock : FixedArrayPage;
        // A page holds 1,024 elements and a checksum, and nothing else.
        return read.bytes.size() % 1024 == 4 ? ExtensibleArrayPage : ExtensibleArrayDataBlock;
    }
    if (m_first == ExtensibleArrayHeader)
        return ExtensibleArraySuperBlock;
    if (m_first == BTree2Header)
        return BTree2Leaf;
    return isSmall ? BTree2Header : BTree1Node;
}

} // namespace h5loupe::monitor
