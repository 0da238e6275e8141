#pragma once

#include "model/format/core/record_cursor.h"
#include "model/index/chunk_grid.h"
#include "model/index/index.h"

namespace h5loupe::index
{

/// What a v2 B-tree's records mean nothing without. It must all outlive the index.
struct BTree2Context {
    /// For chunks.
    const ChunkGrid* grid = nullptr;
    /// For links and attributes.
    format::HeapObjects* heap = nullptr;
    format::SharedMessages* shared = nullptr;
};

/// A v2 B-tree of any type.
class BTree2Index final : public Index
{
public:
    BTree2Index(format::Reader& reader, const StructureRef& header, const BTree2Context& context);

    std::string_view role() const override { return roleOf(m_header.type); }
    IndexKey key() const override;
    using Index::read;
    void read(const StructureRef& ref, Node& node, format::Recorder* recorder) override;
    void forEachChild(const Node& node, const VisitChild& visit) const override;
    void forEachRecord(const Node& node, const VisitRecord& visit) const override;
    NodeFill fillOf(const Node& node) const override;

    /// forEachRecord() for the scan, with no copy and no indirect call: it fills `chunk`, and visits its position.
    template <typename Visit>
    void forEachChunk(const Node& node, ChunkRecord& chunk, const Visit& visit) const
    {
        const auto* stored = std::get_if<format::BTree2Node>(&node.stored);
        if (!stored || stored->count == 0 || !holdsChunks())
            return;
        format::RecordCursor cursor(stored->record(0), reader().widths());
        for (std::size_t position = 0; position < stored->count; ++position) {
            decodeChunk(cursor, chunk);
            visit(position);
        }
    }

    /// For a node whose chunks all lie on the grid: gives `take` the entry of each, until it returns false. Returns how
    /// many it took, which is 0 for any other node.
    template <typename Take>
    std::size_t takeChunkEntries(const Node& node, const Take& take) const
    {
        const auto* stored = std::get_if<format::BTree2Node>(&node.stored);
        if (!stored || stored->count == 0 || !holdsChunks())
            return 0;
        const Bytes records = stored->block.bytes.subspan(format::BTree2Node::recordsStart);
        const Columns coordinates{records.subspan(m_recordKey->offset), stored->count, stored->recordSize};
        if (!m_context.grid->mayAllBeScaledUp(coordinates))
            return 0;
        const format::Widths widths = reader().widths();
        const std::size_t entryBytes = m_recordKey->offset;
        const std::uint64_t chunkBytes = m_context.grid->chunkBytes();
        std::size_t position = 0;
        for (; position < coordinates.records; ++position) {
            format::RecordCursor cursor(records.subspan(position * coordinates.stride), widths);
            if (!take(decodeChunkEntry(cursor, entryBytes, chunkBytes)))
                break;
        }
        return position;
    }

    /// A walk adds the faults that it finds.
    format::BTree2Header& header() { return m_header; }
    const format::BTree2Header& header() const { return m_header; }
    /// Nothing if the size of the records does not suit the tree's type.
    const std::optional<format::RecordKey>& recordKey() const { return m_recordKey; }

    /// One record by itself, such as a child's bound.
    Record decode(Bytes record) const;
    /// The link or attribute that a record stands for; valid as HeapObjects::find() says. It needs the heap.
    format::HeapObject objectOf(const format::MessageRecord& record);
    /// Makes the fields of one record, with what it leads to.
    void describe(format::Cursor& record);

private:
    struct Message {
        std::string_view name;
        StructureRef holder;
        /// Set for a link.
        std::optional<format::LinkMessage> link;
    };

    Step stepToward(const Node& node, const Key& key) override;
    void countHeapReads(Search& search) override;
    /// How the record sorts against the key; for an equal one, it fills the match.
    std::strong_ordering compare(const Record& record, const Key& key, Match& match);

    bool holdsChunks() const { return m_use == format::BTree2Use::Chunks && m_context.grid && m_recordKey; }
    void decode(format::Cursor& cursor, Record& record) const;
    [[gnu::always_inline]] void decodeChunk(auto& cursor, ChunkRecord& chunk) const
    {
        const ChunkGrid& grid = *m_context.grid;
        const auto [bytes, filterMask] =
            decodeChunkEntry(cursor, m_header.recordSize - 8 * grid.rank(), grid.chunkBytes());
        chunk.bytes = {bytes.start, bytes.size};
        chunk.filterMask = filterMask;
        decodeScaledOffsets(cursor, grid.rank(), chunk.offset);
        chunk.standing = grid.scaleUp(chunk.offset) ? ChunkRecord::Standing::Sound : ChunkRecord::Standing::Misplaced;
    }
    std::optional<Message> messageOf(const format::MessageRecord& record);
    void describeMessage(format::Cursor& cursor, const format::MessageRecord& record);

    BTree2Context m_context;
    format::BTree2Header m_header;
    format::BTree2Use m_use;
    std::optional<format::RecordKey> m_recordKey;
    format::Status m_sharedHolder;
};

} // namespace h5loupe::index
