#include "model/rescue/chunk_placer.h"

#include "model/content/content.h"

namespace h5loupe::rescue
{

bool ChunkPlacer::allows(const index::ChunkRecord& record) const
{
    const std::uint64_t mostBytes = format::cappedSum(format::cappedProduct(m_format.plainBytes(), 4), 64 << 10);
    return record.standing != index::ChunkRecord::Standing::Misplaced && record.offset.size() == grid().rank() &&
           grid().mayStartChunk(record.offset) && record.bytes.end() <= m_file.end() &&
           record.bytes.size <= mostBytes && m_filters.allowSize(record.bytes.size, record.filterMask) &&
           m_filters.canUndo(record.filterMask);
}

content::StoredChunk ChunkPlacer::place(const index::ChunkRecord& record) const
{
    return content::storedChunkOf(record, m_format, m_array, m_file);
}

} // namespace h5loupe::rescue
