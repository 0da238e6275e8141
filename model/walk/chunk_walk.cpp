#include "model/walk/chunk_walk.h"

#include "model/base/text.h"
#include "model/index/array_index.h"
#include "model/walk/btree1_walk.h"
#include "model/walk/btree2_walk.h"
#include "model/walk/chunk_filters.h"
#include "model/walk/lost_chunks.h"

#include <fmt/format.h>

namespace h5loupe::walk
{
namespace
{

using format::ChunkIndexType;
using Standing = index::ChunkRecord::Standing;

class ChunkWalker
{
public:
    ChunkWalker(Walk& walk, const format::ObjectContent& dataset, const ChunkVisitor& visit)
        : m_walk(walk),
          m_layout(*dataset.layout),
          m_grid(dataset),
          m_top(storageOf(m_layout, dataset.address())),
          m_isFiltered(dataset.has(format::MessageType::FilterPipeline)),
          m_filters(dataset),
          m_visit(std::get_if<VisitChunk>(&visit)),
          m_visitRun(std::get_if<VisitChunkRun>(&visit))
    {
    }

    /// Returns the bytes stored.
    std::uint64_t run(const Origin& from)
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
        endRun();
        for (auto& [damage, lost] : m_lost) {
            for (const auto& [first, end] :
                 damage->hidesMore || damage->loss(LossKind::Chunks).exact ? lost.suspected : Ranges())
                lost.chunks.add(first, end);
            lost.chunks.appendRanges(m_grid, damage->lostItems);
        }
        return m_storedBytes;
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

    [[gnu::always_inline]] void pass(const Origin& origin)
    {
        m_chunk.damage = nullptr;
        if (origin.damage || !m_walk.reader().holds(m_chunk.bytes)) [[unlikely]]
            noteLoss(origin);
        ++m_chunks;
        m_storedBytes = format::cappedSum(m_storedBytes, m_chunk.storedBytes());
        if (m_visit) {
            (*m_visit)(m_chunk);
        } else if (m_chunk.bytes.start == m_run.bytes.end() && m_run.bytes.start.isDefined() &&
                   m_run.isDoubtful == (m_chunk.damage != nullptr)) {
            m_run.bytes.size = format::cappedSum(m_run.bytes.size, m_chunk.bytes.size);
            m_run.chunks += m_chunk.used;
        } else {
            endRun();
            m_run = {m_chunk.bytes, m_chunk.used, m_chunk.damage != nullptr};
        }
    }

    void endRun() const
    {
        if (m_run.chunks > 0 || m_run.bytes.size > 0)
            (*m_visitRun)(m_run);
    }

    /// Checks the chunk against the dataset's header first.
    [[gnu::always_inline]] void passIndexed(bool isInPlace, const Origin& origin)
    {
        const bool fits = isInPlace && m_filters.allowSize(m_chunk.bytes.size, m_chunk.filterMask);
        if ((fits && m_filters.canUndo(m_chunk.filterMask)) || origin.isUnsure()) [[likely]]
            pass(origin);
        else if (fits)
            passWronglyFiltered(origin);
        else
            passMisfit(isInPlace, origin);
    }

    [[gnu::cold]] void passWronglyFiltered(const Origin& origin)
    {
        if (!m_wrongFilter)
            m_wrongFilter = m_walk.report(m_filters.contradiction(), origin).damage;
        pass({origin.holder, m_wrongFilter});
    }

    [[gnu::cold]] void passMisfit(bool isInPlace, const Origin& origin)
    {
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

    [[gnu::cold]] void noteLoss(const Origin& origin)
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
        const StructureRef ref = m_chunk.ref(m_top.context.owner);
        // All chunks that were cut off share one cause, and all wild addresses in one node share another.
        const bool wasCut = format::wasCutOff(m_walk.file(), m_chunk.bytes);
        Damage*& damage = m_pastEnd[wasCut ? Address() : origin.holder.address];
        if (!damage)
            damage = m_walk.reportPastEnd(ref, m_chunk.bytes.size, origin).damage;
        if (damage && wasCut)
            damage->reach = std::max(damage->reach, m_chunk.bytes.end());
        return damage;
    }

    void walkWithoutIndex(const Origin& from)
    {
        m_chunk.count = m_layout.index == ChunkIndexType::Implicit ? m_grid.slotCount() : 1;
        m_chunk.used = m_chunk.count > 1 ? std::min(m_chunk.count, m_grid.chunks()) : 1;
        m_chunk.bytes = {m_top.address, format::cappedProduct(m_chunk.count, m_top.context.count)};
        m_chunk.filterMask = m_layout.filterMask;
        m_grid.offsetOfSlot(0, m_chunk.offset);
        if (m_layout.size)
            passIndexed(true, from);
        else if (m_chunk.count > 0)
            pass(from);
    }

    [[gnu::always_inline]] void passRecord(const Origin& origin)
    {
        if (m_chunk.standing != Standing::Uncounted) [[likely]]
            passIndexed(m_chunk.standing == Standing::Sound, origin);
        else if (!origin.isUnsure())
            passIndexed(true, originPastLastElement(origin));
    }

    /// Adds the sound chunks at the start of a node to the runs, without looking at their offsets one by one. Returns
    /// their number.
    template <typename Tree>
    std::size_t passSoundChunks(const Tree& tree, const index::Node& node)
    {
        const std::uint64_t fileEnd = m_walk.reader().end().value;
        std::uint64_t runEnd = m_run.isDoubtful ? format::allOnes : m_run.bytes.end().value;
        std::uint64_t joined = 0;
        const auto settle = [&] {
            const std::uint64_t bytes = joined > 0 ? runEnd - m_run.bytes.end().value : 0;
            m_run.bytes.size += bytes;
            m_run.chunks += joined;
            m_chunks += std::exchange(joined, 0);
            m_storedBytes = format::cappedSum(m_storedBytes, bytes);
        };
        const std::size_t passed = tree.takeChunkEntries(node, [&](const format::ChunkEntry& entry) {
            const auto [start, size] = entry.bytes;
            if (start.value > fileEnd || size > fileEnd - start.value || !m_filters.allowSize(size, entry.filterMask) ||
                !m_filters.canUndo(entry.filterMask)) [[unlikely]]
                return false;
            if (start.value != runEnd) [[unlikely]] {
                settle();
                endRun();
                m_run = {{start, 0}};
            }
            runEnd = start.value + size;
            ++joined;
            return true;
        });
        settle();
        return passed;
    }

    /// Passes the chunks of one node, from the position `first` on.
    template <typename Tree>
    void passRecords(const Tree& tree, const index::Node& node, const Origin& origin, std::size_t first = 0)
    {
        if (m_visitRun && !origin.damage && first == 0) {
            first = passSoundChunks(tree, node);
            if (first == tree.fillOf(node).used)
                return;
        }
        tree.forEachChunk(node, m_chunk, [&](std::size_t position) {
            if (position >= first)
                passRecord(origin);
        });
    }

    void walkOldTree(const Origin& from)
    {
        index::ChunkBTree1 tree(m_walk.reader(), m_top, &m_grid);
        Dimensions offset;
        const auto ordinalOf = [&](Bytes key) {
            // A last key may name the last chunk itself, with an offset inside the element.
            const bool isPastChunk = tree.decodeKey(key, offset).elementOffset > 0;
            return std::min(m_grid.chunks(), format::cappedSum(m_grid.ordinalOf(offset), isPastChunk ? 1 : 0));
        };
        std::optional<Fault> strayKey;
        const auto checkBound = [&](Bytes key, const Origin& origin) {
            const std::uint64_t elementOffset = tree.decodeKey(key, offset).elementOffset;
            const auto isMultiple = [](std::uint64_t value, std::uint64_t size) { return value % size == 0; };
            if (strayKey || origin.damage ||
                (isMultiple(elementOffset, m_layout.elementBytes) &&
                 std::ranges::equal(offset, m_layout.chunkShape, isMultiple)))
                return;
            strayKey =
                Fault{FaultCode::BTreeInvariant, origin.holder,
                      fmt::format("its key at byte {} of element {} lies inside a chunk, which newer libhdf5 refuses",
                                  elementOffset, coordinatesText(offset))};
        };
        const BTree1Task task{
            .order = format::RecordKey{8, 8, m_grid.rank() + 1},
            .visitLeaf = [&](const index::Node& leaf, std::size_t first,
                             const Origin& origin) { passRecords(tree, leaf, origin, first); },
            .isInUse = [&](Bytes lower,
                           Bytes) { return tree.decodeKey(lower, offset).size > 0 && m_grid.contains(offset); },
            // A node is split at a tenth of its capacity or later.
            .mayEncloseNode = [&](Bytes lower, Bytes upper) { return ordinalOf(upper) - ordinalOf(lower) > 2; },
            .onGap =
                [&](Damage& damage, Bytes lower, Bytes upper) {
                    expectLoss(damage, lower.empty() ? 0 : ordinalOf(lower),
                               upper.empty() ? m_grid.chunks() : ordinalOf(upper));
                },
            .visitBound = checkBound};
        const BTree1Totals totals = walkBTree1(m_walk, tree, task, from);
        // Where chunks are out of place too, that is the same cause.
        if (strayKey && !m_misfit)
            m_walk.report(*strayKey, from);
        m_walk.announce({m_top, ObjectIndex::None, tree.form(), 1, totals.depth, tree.role(), m_chunks, totals.bytes});
    }

    void walkNewTree(const Origin& from)
    {
        const auto visit = [this](const index::BTree2Index& tree, const index::Node& node, const Origin& origin) {
            passRecords(tree, node, origin);
        };
        const auto onGap = [this](Damage& damage, const index::Record* lower, const index::Record* upper) {
            expectLoss(damage, lower ? m_grid.ordinalOf(lower->as<index::ChunkRecord>().offset) + 1 : 0,
                       upper ? m_grid.ordinalOf(upper->as<index::ChunkRecord>().offset) : m_grid.chunks());
        };
        walkBTree2(m_walk,
                   {m_top,
                    format::BTree2Type::Chunks,
                    {&m_grid},
                    LossKind::Chunks,
                    visit,
                    onGap,
                    entryBytes() + 8 * m_grid.rank()},
                   from);
    }

    void expectArrayLoss(Damage& damage, const format::StructureContext& block)
    {
        const auto ordinalOf = [&](std::uint64_t slot) {
            m_grid.offsetOfSlot(std::min(slot, m_arrayElements), m_chunk.offset);
            return m_grid.ordinalOf(m_chunk.offset);
        };
        expectLoss(damage, ordinalOf(block.position), ordinalOf(format::cappedSum(block.position, block.count)));
    }

    /// libhdf5 reads such a chunk as unwritten. A writer stores the header last, but before the dataset's shape.
    Origin originPastLastElement(const Origin& origin)
    {
        if (origin.damage || !m_grid.contains(m_chunk.offset) || m_walk.file().superblock().hasWriteFlag())
            return origin;
        if (!m_pastLastElement) {
            const std::string detail =
                fmt::format("it counts {}, and the chunk at {} lies past them", countOf(m_arrayElements, "element"),
                            coordinatesText(m_chunk.offset));
            m_pastLastElement = m_walk.report({FaultCode::BTreeInvariant, m_top, detail}, origin).damage;
        }
        return {origin.holder, m_pastLastElement};
    }

    std::size_t entryBytes() const
    {
        return m_isFiltered ? filteredEntryBytes(m_layout, m_walk.widths()) : m_walk.widths().address;
    }

    void checkArrayHeader(format::ArrayHeader& header) const
    {
        if (header.status.isReadable && header.elementBytes != entryBytes()) {
            header.status.fail(FaultCode::BTreeInvariant,
                               fmt::format("its elements have {}, and by the dataset's header they need {}",
                                           countOf(header.elementBytes, "byte"), entryBytes()));
        }
        if (header.status.isReadable && m_layout.index == ChunkIndexType::FixedArray &&
            m_grid.slotCount() != format::allOnes && header.elements != m_grid.slotCount()) {
            header.status.fail(FaultCode::BTreeInvariant,
                               fmt::format("it has {}, and by the dataset's header it needs {}",
                                           countOf(header.elements, "element"), formatCount(m_grid.slotCount())));
        }
    }

    void walkArray(const Origin& from)
    {
        index::ArrayIndex array(m_walk.reader(), m_top, &m_grid);
        format::ArrayHeader& header = array.header();
        checkArrayHeader(header);
        m_arrayElements = header.elements;
        const Origin top = m_walk.meet(header.status, from);
        if (isNewlyDamaged(top, from))
            expectLoss(*top.damage, 0, m_grid.chunks());

        std::uint64_t bytes = header.status.size;
        std::vector<std::pair<index::Child, Origin>> next;
        const auto queueChildren = [&](const index::Node& node, const Origin& origin) {
            array.forEachChild(node, [&](const index::Child& child) {
                if (child.isWritten) {
                    next.emplace_back(child, origin);
                } else {
                    m_walk.claim(child.ref, child.bytes, origin);
                    bytes += child.bytes;
                }
            });
        };
        const auto visitBlock = [&](const index::Child& child, const Origin& above) {
            const index::Node block = array.read(child.ref);
            const Origin origin = m_walk.meet(block.status(), above);
            bytes += child.bytes;
            if (isNewlyDamaged(origin, above))
                expectArrayLoss(*origin.damage, child.ref.context);
            array.forEachRecord(block, [&](const index::Record& record) {
                static_cast<index::ChunkRecord&>(m_chunk) = record.as<index::ChunkRecord>();
                passRecord(origin);
            });
            queueChildren(block, origin);
        };
        queueChildren(array.read(m_top), top);
        std::uint16_t levels = 0;
        for (; !next.empty(); ++levels) {
            const auto level = std::exchange(next, {});
            m_walk.reader().forEachInAddressOrder(
                level.size(),
                [&](std::size_t index) { return ByteRange{level[index].first.ref.address, level[index].first.bytes}; },
                [&](std::size_t index) {
                    if (m_walk.mayFollow(level[index].second))
                        visitBlock(level[index].first, level[index].second);
                });
        }
        const bool hasTiers = array.form() == index::IndexForm::ExtensibleArray && header.root;
        m_walk.announce({m_top, ObjectIndex::None, array.form(), header.isFiltered,
                         static_cast<std::uint16_t>(levels - (levels > 0 ? 1 : 0)), array.role(), m_chunks, bytes,
                         hasTiers ? std::uint64_t{header.tiers()} * m_walk.widths().address : 0});
    }

    Walk& m_walk;
    const format::Layout& m_layout;
    const index::ChunkGrid m_grid;
    const StructureRef m_top;
    const std::uint64_t m_chunkBytes = m_grid.chunkBytes();
    const bool m_isFiltered;
    const ChunkFilters m_filters;
    /// One of the two is set.
    const VisitChunk* m_visit;
    const VisitChunkRun* m_visitRun;
    ChunkRun m_run;
    FoundChunk m_chunk;
    std::uint64_t m_chunks = 0;
    std::uint64_t m_storedBytes = 0;
    /// What an array's header counts.
    std::uint64_t m_arrayElements = 0;
    std::map<Damage*, Lost> m_lost;
    std::map<Address, Damage*> m_pastEnd;
    Damage* m_misfit = nullptr;
    Damage* m_wrongFilter = nullptr;
    Damage* m_pastLastElement = nullptr;
};

} // namespace

std::uint64_t walkChunks(Walk& walk, const format::ObjectContent& dataset, const Origin& from,
                         const ChunkVisitor& visit)
{
    if (!dataset.isChunked() || !dataset.layout->address.isDefined() || !walk.mayFollow(from))
        return 0;
    return ChunkWalker(walk, dataset, visit).run(from);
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
