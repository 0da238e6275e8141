#pragma once

#include "model/index/chunk_grid.h"
#include "model/index/index.h"

namespace h5loupe::index
{

/// A fixed or extensible array of chunks.
class ArrayIndex final : public Index
{
public:
    /// Without the grid, which must outlive it, a record has no offset.
    ArrayIndex(format::Reader& reader, const StructureRef& header, const ChunkGrid* grid)
        : Index(reader, header), m_grid(grid), m_header(readArrayHeader(reader, header))
    {
    }

    std::string_view role() const override { return "chunk index"; }
    IndexKey key() const override { return m_grid ? IndexKey::ChunkCoordinates : IndexKey::None; }
    using Index::read;
    void read(const StructureRef& ref, Node& node, format::Recorder* recorder) override;
    void forEachChild(const Node& node, const VisitChild& visit) const override;
    /// Only the chunks that have been written.
    void forEachRecord(const Node& node, const VisitRecord& visit) const override;
    NodeFill fillOf(const Node& node) const override;

    /// A walk adds the faults that it finds.
    format::ArrayHeader& header() { return m_header; }

private:
    Step stepToward(const Node& node, const Key& key) override;
    /// False for a chunk that has not been written.
    bool decodeElement(format::Cursor& cursor, std::uint64_t slot, ChunkRecord& chunk) const;

    const ChunkGrid* m_grid;
    format::ArrayHeader m_header;
};

} // namespace h5loupe::index
