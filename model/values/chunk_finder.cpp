#include "model/values/chunk_finder.h"

#include "model/index/array_index.h"
#include "model/index/btree1_index.h"
#include "model/index/btree2_index.h"

namespace h5loupe::values
{
namespace
{

bool holdsOurChunks(const index::BTree2Index& tree)
{
    return tree.key() == index::IndexKey::ChunkCoordinates && tree.recordKey();
}

} // namespace

using format::ChunkIndexType;

ChunkFinder::ChunkFinder(format::Reader& reader, const format::ObjectContent& dataset, const index::ChunkGrid& grid)
    : m_layout(*dataset.layout), m_grid(grid), m_top(storageOf(m_layout, dataset.address()))
{
    if (!m_top.address.isDefined())
        return;
    if (m_layout.index == ChunkIndexType::BTree1) {
        m_index = std::make_unique<index::ChunkBTree1>(reader, m_top, &grid);
    } else if (m_layout.index == ChunkIndexType::BTree2) {
        m_index = std::make_unique<index::BTree2Index>(reader, m_top, index::BTree2Context{&grid});
    } else if (m_top.kind != StructureKind::Chunk) {
        m_index = std::make_unique<index::ArrayIndex>(reader, m_top, &grid);
    }
}

void ChunkFinder::find(std::span<WantedChunk> wanted)
{
    if (m_index)
        descend(m_top, {}, wanted, 0);
    else if (m_top.address.isDefined())
        findWithoutIndex(wanted);
}

void ChunkFinder::findWithoutIndex(std::span<WantedChunk> wanted) const
{
    Dimensions offset;
    for (WantedChunk& chunk : wanted) {
        m_grid.offsetOfOrdinal(chunk.ordinal, offset);
        const std::uint64_t slot = m_layout.index == ChunkIndexType::Implicit ? m_grid.slotOf(offset) : chunk.ordinal;
        chunk.bytes = {m_top.address + format::cappedProduct(slot, m_top.context.count), m_top.context.count};
        chunk.filterMask = m_layout.filterMask;
    }
}

void ChunkFinder::descend(const StructureRef& ref, Bounds bounds, std::span<WantedChunk> wanted, unsigned depth)
{
    if (wanted.empty() || m_index->reader().isStopped())
        return;
    // Each wanted chunk goes down one way only, so this also ends a cycle in linear time.
    if (depth > format::limits::treeDepth + 1)
        return lose(wanted, {FaultCode::Cycle, ref, "it lies beneath itself"});
    const index::Node node = m_index->read(ref);
    const format::Status& status = node.status();
    if (status.fault && (!status.isReadable || (status.isDamaged() && !status.fault->repair)))
        return lose(wanted, *status.fault);
    if (m_index->form() == index::IndexForm::BTree2 && !holdsOurChunks(static_cast<index::BTree2Index&>(*m_index)))
        return lose(wanted, {FaultCode::BTreeInvariant, ref, "its records are not those of this dataset's chunks"});

    std::vector<std::pair<StructureRef, Bounds>> children;
    m_index->forEachChild(node, [&](const index::Child& child) {
        if (child.isWritten)
            children.emplace_back(child.ref, boundsOf(child));
    });
    // A v1 node has no checksum, so its order is all that can show a wrong key.
    const bool isInOrder = std::ranges::is_sorted(children, {}, [](const auto& child) { return child.second.first; });
    if (!isInOrder || !takeRecords(node, bounds, wanted))
        return lose(wanted, {FaultCode::BTreeInvariant, ref, "its keys are out of order, or name no chunk's place"});

    for (std::size_t position = 0; position < children.size(); ++position) {
        auto [child, beneath] = children[position];
        if (position == 0 && isBTree(m_index->form()))
            beneath.first = bounds.first;
        beneath.end =
            std::min(beneath.end, position + 1 < children.size() ? children[position + 1].second.first : bounds.end);
        const auto first = std::ranges::lower_bound(wanted, beneath.first, {}, &WantedChunk::ordinal);
        const auto end = std::ranges::lower_bound(first, wanted.end(), beneath.end, {}, &WantedChunk::ordinal);
        descend(child, beneath, {first, end}, depth + 1);
    }
}

bool ChunkFinder::takeRecords(const index::Node& node, Bounds bounds, std::span<WantedChunk> wanted) const
{
    using Standing = index::ChunkRecord::Standing;
    bool isConsistent = true;
    std::vector<std::pair<WantedChunk*, WantedChunk>> found;
    auto next = wanted.begin();
    m_index->forEachRecord(node, [&](const index::Record& record) {
        const auto* chunk = std::get_if<index::ChunkRecord>(&record.content);
        isConsistent = isConsistent && chunk && chunk->standing != Standing::Misplaced;
        // libhdf5 reads an uncounted chunk as unwritten, and a writer may have stored chunks past the shape.
        if (!isConsistent || chunk->standing == Standing::Uncounted || !m_grid.contains(chunk->offset))
            return;
        const std::uint64_t ordinal = m_grid.ordinalOf(chunk->offset);
        isConsistent = ordinal >= bounds.first && ordinal < bounds.end && chunk->bytes.start.isDefined();
        bounds.first = ordinal + 1;
        while (next != wanted.end() && next->ordinal < ordinal)
            ++next;
        if (next != wanted.end() && next->ordinal == ordinal)
            found.emplace_back(&*next, WantedChunk{ordinal, chunk->bytes, chunk->filterMask});
    });
    for (std::size_t index = 0; isConsistent && index < found.size(); ++index)
        *found[index].first = found[index].second;
    return isConsistent;
}

ChunkFinder::Bounds ChunkFinder::boundsOf(const index::Child& child) const
{
    Dimensions offset;
    if (!isBTree(m_index->form())) {
        const std::uint64_t slots = static_cast<index::ArrayIndex&>(*m_index).header().elements;
        const auto ordinalOf = [&](std::uint64_t slot) {
            m_grid.offsetOfSlot(std::min(slot, slots), offset);
            return m_grid.ordinalOf(offset);
        };
        const format::StructureContext& block = child.ref.context;
        return {ordinalOf(block.position), ordinalOf(format::cappedSum(block.position, block.count))};
    }
    if (child.lower.empty())
        return {};
    if (m_index->form() == index::IndexForm::BTree1)
        static_cast<const index::ChunkBTree1&>(*m_index).decodeKey(child.lower, offset);
    else
        offset = static_cast<const index::BTree2Index&>(*m_index).decode(child.lower).as<index::ChunkRecord>().offset;
    return {m_grid.ordinalOf(offset)};
}

void ChunkFinder::lose(std::span<WantedChunk> wanted, const Fault& fault)
{
    m_faults.push_back(fault);
    // A v2 node above may have held the record.
    for (WantedChunk& chunk : wanted)
        chunk.fault = chunk.bytes.start.isDefined() ? nullptr : &m_faults.back();
}

} // namespace h5loupe::values
