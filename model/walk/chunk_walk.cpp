#include "model/walk/chunk_walk.h"

#include "model/base/text.h"
#include "model/format/array/chunk_array.h"
#include "model/walk/btree1_walk.h"
#include "model/walk/btree2_walk.h"
#include "model/walk/lost_chunks.h"

#include <fmt/format.h>

namespace h5loupe::walk
{
namespace
{

using format::ChunkIndexType;
using format::Cursor;

class ChunkWalker
{
public:
    ChunkWalker(Walk& walk, const format::ObjectContent& dataset, const VisitChunk& visit)
        : m_walk(walk),
          m_layout(*dataset.layout),
          m_grid(dataset),
          m_top(storageOf(m_layout, dataset.address())),
          m_isFiltered(dataset.has(format::MessageType::FilterPipeline)),
          m_visit(visit)
    {
    }

    void run(const Origin& from)
    {
        if (from.damage)
            expectLoss(*from.damage, 0, m_grid.chunks());
        if (m_layout.index == ChunkIndexType::BTree1)
            walkOldTree(from);
        else if (m_layout.index == ChunkIndexType::BTree2)
            walkNewTree(from);
        else if (m_top.kind == StructureKind::Chunk)
            walkWithoutIndex(from);
        else
            walkArray(from);
        for (auto& [damage, lost] : m_lost) {
            for (const auto& [first, end] :
                 damage->hidesMore || damage->loss(LossKind::Chunks).exact ? lost.suspected : Ranges())
                lost.chunks.add(first, end);
            lost.chunks.appendRanges(m_grid, damage->lostItems);
        }
    }

private:
    using Ranges = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

    struct Lost {
        LostChunks chunks;
        /// Where its chunks would lie, in case they cannot be reached.
        Ranges suspected;
    };

    void expectLoss(Damage& damage, std::uint64_t first, std::uint64_t end)
    {
        if (m_grid.chunks() == format::allOnes || first >= end)
            return;
        Loss& loss = damage.loss(LossKind::Chunks);
        loss.atMost = std::max(loss.atMost.value_or(0), end - first);
        m_lost[&damage].suspected.emplace_back(first, end);
    }

    void pass(const Origin& origin)
    {
        m_chunk.damage = nullptr;
        if (origin.damage || !m_walk.reader().holds(m_chunk.bytes)) [[unlikely]]
            noteLoss(origin);
        ++m_chunks;
        m_visit(m_chunk);
    }

    /// Checks the chunk against the dataset's header first.
    void passIndexed(bool isInPlace, const Origin& origin)
    {
        const bool hasFittingSize = m_isFiltered ? m_chunk.bytes.size > 0 : m_chunk.bytes.size == m_chunkBytes;
        if ((isInPlace && hasFittingSize) || origin.isUnsure()) [[likely]]
            return pass(origin);
        // If it is the header that is wrong, every node disagrees with it, so they share one entry.
        if (!m_misfit) {
            const std::string place = coordinatesText(m_chunk.offset);
            const std::string detail =
                isInPlace ? fmt::format("its chunk at {} has {}, and by the dataset's header a whole one has {}", place,
                                        countOf(m_chunk.bytes.size, "byte"), formatCount(m_chunkBytes))
                          : fmt::format("it lists a chunk at {}, where by the dataset's header none can start", place);
            m_misfit = m_walk.report({FaultCode::BTreeInvariant, origin.holder, detail}, origin).damage;
        }
        pass({origin.holder, m_misfit});
    }

    void noteLoss(const Origin& origin)
    {
        Damage* damage = origin.damage ? origin.damage : damageOfChunkPastEnd(origin);
        if (!damage)
            return;
        // Of a run that was cut, the chunks before the cut are whole.
        const std::uint64_t present =
            m_walk.reader().end().value - std::min(m_walk.reader().end(), m_chunk.bytes.start).value;
        const std::uint64_t whole =
            origin.damage || m_chunk.count == 1 ? 0 : std::min(present / m_chunkBytes, m_chunk.count);
        m_chunk.damage = damage;
        Dimensions first = m_chunk.offset;
        if (whole > 0)
            m_grid.offsetOfSlot(whole, first);
        const std::uint64_t ordinal = m_grid.ordinalOf(first);
        const std::uint64_t lost = m_chunk.count > 1 ? m_chunk.used - std::min(ordinal, m_chunk.used) : 1;
        damage->loss(LossKind::Chunks).reached += lost;
        if (m_chunk.count > 1 || m_grid.contains(first))
            m_lost[damage].chunks.add(ordinal, format::cappedSum(ordinal, lost));
    }

    Damage* damageOfChunkPastEnd(const Origin& origin)
    {
        const StructureRef ref{
            StructureKind::Chunk, m_chunk.bytes.start, {.owner = m_top.context.owner, .count = m_chunk.bytes.size}};
        // All chunks that were cut off share one cause, and all wild addresses in one node share another.
        const bool wasCut = format::wasCutOff(m_walk.file(), m_chunk.bytes);
        Damage*& damage = m_pastEnd[wasCut ? Address() : origin.holder.address];
        if (!damage)
            damage = m_walk.reportPastEnd(ref, m_chunk.bytes.size, origin).damage;
        return damage;
    }

    void walkWithoutIndex(const Origin& from)
    {
        m_chunk.count = m_layout.index == ChunkIndexType::Implicit ? m_grid.slots() : 1;
        m_chunk.used = m_chunk.count > 1 ? std::min(m_chunk.count, m_grid.chunks()) : 1;
        m_chunk.bytes = {m_top.address, format::cappedProduct(m_chunk.count, m_top.context.count)};
        m_chunk.filterMask = m_layout.filterMask;
        m_grid.offsetOfSlot(0, m_chunk.offset);
        if (m_chunk.count > 0)
            pass(from);
    }

    /// Sets the chunk's offset too.
    [[gnu::always_inline]] format::ChunkKey decodeKey(Bytes key)
    {
        Cursor cursor(key, {}, m_ignored, m_walk.widths());
        return decodeChunkKey(cursor, m_grid.rank(), m_chunk.offset);
    }

    void passOldLeaf(const format::BTree1Node& node, std::size_t first, const Origin& origin)
    {
        for (std::size_t index = first; index < node.count; ++index) {
            const format::ChunkKey key = decodeKey(node.key(index));
            m_chunk.bytes = {node.child(index), key.size};
            m_chunk.filterMask = key.filterMask;
            passIndexed(key.elementOffset == 0 && m_grid.mayStartChunk(m_chunk.offset), origin);
        }
    }

    std::uint64_t ordinalOfKey(Bytes key)
    {
        // A last key may name the last chunk itself, with an offset inside the element.
        const bool isPastChunk = decodeKey(key).elementOffset > 0;
        return std::min(m_grid.chunks(), format::cappedSum(m_grid.ordinalOf(m_chunk.offset), isPastChunk ? 1 : 0));
    }

    void walkOldTree(const Origin& from)
    {
        const format::RecordKey order{8, 8, m_grid.rank() + 1};
        const BTree1Totals totals = walkBTree1(
            m_walk,
            {.root = m_top,
             .kind = {m_grid.rank()},
             .compare = [&order](Bytes left, Bytes right) { return order.compare(left, right); },
             .visitLeaf = std::bind_front(&ChunkWalker::passOldLeaf, this),
             .isInUse = [this](Bytes lower,
                               Bytes) { return decodeKey(lower).size > 0 && m_grid.contains(m_chunk.offset); },
             // A node is split at a tenth of its capacity or later.
             .mayEncloseNode = [this](Bytes lower,
                                      Bytes upper) { return ordinalOfKey(upper) - ordinalOfKey(lower) > 2; },
             .onGap =
                 [this](Damage& damage, Bytes lower, Bytes upper) {
                     expectLoss(damage, lower.empty() ? 0 : ordinalOfKey(lower),
                                upper.empty() ? m_grid.chunks() : ordinalOfKey(upper));
                 }},
            from);
        m_walk.announce({m_top, ObjectIndex::None, index::IndexForm::BTree1, 1, totals.depth, "chunk index", m_chunks,
                         totals.bytes});
    }

    void decodeRecord(Cursor& cursor, std::size_t recordBytes)
    {
        const format::ChunkEntry entry = decodeChunkEntry(cursor, recordBytes - 8 * m_grid.rank(), m_chunkBytes);
        m_chunk.bytes = entry.bytes;
        m_chunk.filterMask = entry.filterMask;
        decodeScaledOffsets(cursor, m_grid.rank(), m_chunk.offset);
        m_grid.scaleUp(m_chunk.offset);
    }

    void walkNewTree(const Origin& from)
    {
        const auto ordinalOf = [this](Bytes record) {
            Cursor cursor(record, {}, m_ignored, m_walk.widths());
            decodeRecord(cursor, record.size());
            return m_grid.ordinalOf(m_chunk.offset);
        };
        walkBTree2(m_walk,
                   {m_top, format::BTree2Type::Chunks, format::BTree2Type::FilteredChunks, m_grid.rank(),
                    LossKind::Chunks,
                    [this](const format::BTree2Header&, format::BTree2Node& node, const Origin& origin) {
                        Cursor cursor(node.block.bytes.subspan(format::BTree2Node::recordsStart), {}, m_ignored,
                                      m_walk.widths());
                        for (std::size_t index = 0; index < node.count; ++index) {
                            decodeRecord(cursor, node.recordSize);
                            passIndexed(m_grid.mayStartChunk(m_chunk.offset), origin);
                        }
                    },
                    [&](Damage& damage, Bytes lower, Bytes upper) {
                        expectLoss(damage, lower.empty() ? 0 : ordinalOf(lower) + 1,
                                   upper.empty() ? m_grid.chunks() : ordinalOf(upper));
                    }},
                   from);
    }

    void expectArrayLoss(Damage& damage, const format::ArrayHeader& header, const format::StructureContext& block)
    {
        const auto ordinalOf = [&](std::uint64_t slot) {
            m_grid.offsetOfSlot(std::min(slot, header.elements), m_chunk.offset);
            return m_grid.ordinalOf(m_chunk.offset);
        };
        expectLoss(damage, ordinalOf(block.position), ordinalOf(format::cappedSum(block.position, block.count)));
    }

    void passElements(const format::ArrayHeader& header, const format::ArrayBlock& block, const Origin& origin)
    {
        Cursor cursor(block.elements, m_ignored, m_walk.widths());
        for (std::uint64_t slot = block.status.ref.context.position; cursor.remaining() >= header.elementBytes;
             ++slot) {
            const format::ChunkEntry entry = decodeChunkEntry(cursor, header.elementBytes, m_chunkBytes);
            if (!entry.bytes.start.isDefined() || (origin.isUnsure() && slot >= header.elements))
                continue;
            m_chunk.bytes = entry.bytes;
            m_chunk.filterMask = entry.filterMask;
            m_grid.offsetOfSlot(slot, m_chunk.offset);
            passIndexed(true, slot < header.elements ? origin : originPastLastElement(header, origin));
        }
    }

    /// libhdf5 reads such a chunk as unwritten. A writer stores the header last, but before the dataset's shape.
    Origin originPastLastElement(const format::ArrayHeader& header, const Origin& origin)
    {
        if (origin.damage || !m_grid.contains(m_chunk.offset) || m_walk.file().superblock().hasWriteFlag())
            return origin;
        if (!m_pastLastElement) {
            const std::string detail =
                fmt::format("it counts {}, and the chunk at {} lies past them", countOf(header.elements, "element"),
                            coordinatesText(m_chunk.offset));
            m_pastLastElement = m_walk.report({FaultCode::BTreeInvariant, m_top, detail}, origin).damage;
        }
        return {origin.holder, m_pastLastElement};
    }

    void checkArrayHeader(format::ArrayHeader& header) const
    {
        if (header.status.isReadable && m_layout.index == ChunkIndexType::FixedArray &&
            m_grid.slots() != format::allOnes && header.elements != m_grid.slots()) {
            header.status.fail(FaultCode::BTreeInvariant,
                               fmt::format("it has {}, and by the dataset's header it needs {}",
                                           countOf(header.elements, "element"), formatCount(m_grid.slots())));
        }
    }

    void walkArray(const Origin& from)
    {
        format::ArrayHeader header = readArrayHeader(m_walk.reader(), m_top);
        checkArrayHeader(header);
        const Origin top = m_walk.meet(header.status, from);
        if (isNewlyDamaged(top, from))
            expectLoss(*top.damage, 0, m_grid.chunks());
        std::uint64_t bytes = header.status.size;
        std::uint16_t depth = 0;
        std::vector<std::pair<format::ArrayChild, Origin>> next;
        if (header.root)
            next.emplace_back(*header.root, top);
        for (; !next.empty(); ++depth) {
            const auto level = std::exchange(next, {});
            const auto visitBlock = [&](const format::ArrayChild& child, const Origin& above) {
                const format::ArrayBlock block = readArrayBlock(m_walk.reader(), header, child.ref);
                const Origin origin = m_walk.meet(block.status, above);
                bytes += child.bytes;
                if (isNewlyDamaged(origin, above))
                    expectArrayLoss(*origin.damage, header, child.ref.context);
                passElements(header, block, origin);
                for (const format::ArrayChild& below : block.children) {
                    if (below.isWritten) {
                        next.emplace_back(below, origin);
                    } else {
                        m_walk.claim(below.ref, below.bytes, origin);
                        bytes += below.bytes;
                    }
                }
            };
            m_walk.reader().forEachInAddressOrder(
                level.size(),
                [&](std::size_t index) { return ByteRange{level[index].first.ref.address, level[index].first.bytes}; },
                [&](std::size_t index) {
                    if (m_walk.mayFollow(level[index].second))
                        visitBlock(level[index].first, level[index].second);
                });
        }
        const index::IndexForm form = m_layout.index == ChunkIndexType::FixedArray ? index::IndexForm::FixedArray
                                                                                   : index::IndexForm::ExtensibleArray;
        m_walk.announce({m_top, ObjectIndex::None, form, header.isFiltered,
                         static_cast<std::uint16_t>(depth - (depth > 0 ? 1 : 0)), "chunk index", m_chunks, bytes,
                         form == index::IndexForm::ExtensibleArray && header.root
                             ? std::uint64_t{header.tiers()} * m_walk.widths().address
                             : 0});
    }

    Walk& m_walk;
    const format::Layout& m_layout;
    const index::ChunkGrid m_grid;
    const StructureRef m_top;
    const std::uint64_t m_chunkBytes = m_layout.chunkBytes();
    const bool m_isFiltered;
    const VisitChunk& m_visit;
    FoundChunk m_chunk;
    Status m_ignored;
    std::uint64_t m_chunks = 0;
    std::map<Damage*, Lost> m_lost;
    std::map<Address, Damage*> m_pastEnd;
    Damage* m_misfit = nullptr;
    Damage* m_pastLastElement = nullptr;
};

} // namespace

void walkChunks(Walk& walk, const format::ObjectContent& dataset, const Origin& from, const VisitChunk& visit)
{
    if (dataset.isChunked() && dataset.layout->address.isDefined() && walk.mayFollow(from))
        ChunkWalker(walk, dataset, visit).run(from);
}

void forEachChunkIn(const FoundChunk& run, const index::ChunkGrid& grid, ByteRange range, const VisitChunk& visit)
{
    if (range.end() <= run.bytes.start || run.bytes.end() <= range.start)
        return;
    if (run.count == 1)
        return visit(run);
    FoundChunk chunk = run;
    chunk.count = chunk.used = 1;
    chunk.bytes.size = std::max<std::uint64_t>(run.bytes.size / run.count, 1);
    const std::uint64_t skipped = range.start.value - std::min(range.start, run.bytes.start).value;
    for (std::uint64_t slot = skipped / chunk.bytes.size; slot < run.count; ++slot) {
        chunk.bytes.start = run.bytes.start + slot * chunk.bytes.size;
        if (chunk.bytes.start >= range.end())
            return;
        grid.offsetOfSlot(slot, chunk.offset);
        if (grid.contains(chunk.offset))
            visit(chunk);
    }
}

} // namespace h5loupe::walk
