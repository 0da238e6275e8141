#pragma once

#include "model/format/core/record_cursor.h"
#include "model/index/chunk_grid.h"
#include "model/index/index.h"

namespace h5loupe::index
{

/// What the two kinds of v1 B-tree share: all but what lies beneath their leaves.
class BTree1Index : public Index
{
public:
    using Index::read;
    void read(const StructureRef& ref, Node& node, format::Recorder* recorder) override;
    void forEachChild(const Node& node, const VisitChild& visit) const override;
    NodeFill fillOf(const Node& node) const override;

    const format::BTree1Kind& kind() const { return m_kind; }

protected:
    BTree1Index(format::Reader& reader, const StructureRef& root, std::optional<std::size_t> rank)
        : Index(reader, root), m_kind{rank}
    {
    }

    format::BTree1Kind m_kind;
};

class ChunkBTree1 final : public BTree1Index
{
public:
    /// Without the grid, which must outlive it, the rank is a guess and there are no records.
    ChunkBTree1(format::Reader& reader, const StructureRef& root, const ChunkGrid* grid)
        : BTree1Index(reader, root, grid ? grid->rank() : 1), m_grid(grid)
    {
    }

    std::string_view role() const override { return "chunk index"; }
    IndexKey key() const override { return m_grid ? IndexKey::ChunkCoordinates : IndexKey::None; }
    void forEachRecord(const Node& node, const VisitRecord& visit) const override;

    /// forEachRecord() for the scan, with no copy and no indirect call: it fills `chunk`, and visits its position.
    template <typename Visit>
    void forEachChunk(const Node& node, ChunkRecord& chunk, const Visit& visit) const
    {
        const auto& stored = node.as<format::BTree1Node>();
        if (stored.level > 0 || !m_grid)
            return;
        for (std::size_t position = 0; position < stored.count; ++position) {
            format::RecordCursor cursor(stored.key(position), stored.widths);
            const format::ChunkKey key = decodeChunkKey(cursor, m_grid->rank(), chunk.offset);
            chunk.bytes = {stored.child(position), key.size};
            chunk.filterMask = key.filterMask;
            chunk.standing = key.elementOffset == 0 && m_grid->mayStartChunk(chunk.offset)
                                 ? ChunkRecord::Standing::Sound
                                 : ChunkRecord::Standing::Misplaced;
            visit(position);
        }
    }

    /// As in BTree2Index.
    template <typename Take>
    std::size_t takeChunkEntries(const Node& node, const Take& take) const
    {
        const auto& stored = node.as<format::BTree1Node>();
        if (stored.level > 0 || stored.count == 0 || !m_grid)
            return 0;
        const Bytes keys = stored.block.bytes.subspan(stored.keyOffset(0));
        const Columns offsets{keys.subspan(8), stored.count, stored.keyOffset(1) - stored.keyOffset(0)};
        if (!m_grid->mayAllStartChunks(offsets) || offsets.summarise(m_grid->rank()).largest != 0)
            return 0;
        const format::Widths widths = stored.widths;
        std::size_t position = 0;
        for (; position < offsets.records; ++position) {
            const Bytes record = keys.subspan(position * offsets.stride, offsets.stride);
            format::RecordCursor cursor(record, widths);
            const format::ChunkKey key = decodeChunkKeyStart(cursor);
            if (!take(format::ChunkEntry{{{format::littleEndian(record.last(widths.address))}, key.size},
                                         key.filterMask}))
                break;
        }
        return position;
    }

    /// `offset` receives the element that the key names.
    format::ChunkKey decodeKey(Bytes key, Dimensions& offset) const;

private:
    Step stepToward(const Node& node, const Key& key) override;

    const ChunkGrid* m_grid;
};

/// An old-style group: a v1 B-tree over symbol table nodes, with the names in a local heap.
class SymbolTableIndex final : public BTree1Index
{
public:
    /// The root's context names the heap as its header.
    SymbolTableIndex(format::Reader& reader, const StructureRef& root) : BTree1Index(reader, root, std::nullopt) {}

    std::string_view role() const override { return "link name index"; }
    IndexKey key() const override { return IndexKey::LinkName; }
    using Index::read;
    void read(const StructureRef& ref, Node& node, format::Recorder* recorder) override;
    void forEachRecord(const Node& node, const VisitRecord& visit) const override;
    NodeFill fillOf(const Node& node) const override;

private:
    Step stepToward(const Node& node, const Key& key) override;
    void countHeapReads(Search& search) override;
    /// Read at the first need, as they can take far more bytes than the tree.
    const format::LocalHeapData& names();

    std::optional<format::LocalHeapData> m_names;
};

} // namespace h5loupe::index
