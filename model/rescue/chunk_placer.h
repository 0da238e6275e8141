#pragma once

#include "model/content/array.h"
#include "model/index/node.h"
#include "model/values/chunk_reader.h"
#include "model/walk/chunk_filters.h"

namespace h5loupe::rescue
{

/// What an index says of one chunk, without the room that ChunkRecord has for any rank.
struct Lead {
    ByteRange bytes;
    std::uint32_t filterMask = 0;
    std::vector<std::uint64_t> offset;

    static Lead from(const index::ChunkRecord& record)
    {
        return {record.bytes, record.filterMask, {record.offset.begin(), record.offset.end()}};
    }
    index::ChunkRecord record() const
    {
        return {bytes, filterMask, index::ChunkRecord::Standing::Sound, content::dimensionsOf(offset)};
    }
};

/// Holds the records of an index against a dataset's header.
class ChunkPlacer
{
public:
    /// The dataset must be chunked, and all three must outlive this.
    ChunkPlacer(const File& file, const format::ObjectContent& dataset, const content::Array& array)
        : m_file(file), m_array(array), m_format(dataset), m_filters(dataset)
    {
    }

    const index::ChunkGrid& grid() const { return m_format.grid(); }
    /// The dataset can have such a chunk, now or once it has grown, and the file holds its bytes.
    bool allows(const index::ChunkRecord& record) const;
    /// It must lie within the shape.
    content::StoredChunk place(const index::ChunkRecord& record) const;

private:
    const File& m_file;
    const content::Array& m_array;
    values::ChunkFormat m_format;
    walk::ChunkFilters m_filters;
};

} // namespace h5loupe::rescue
