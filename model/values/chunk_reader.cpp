#include "model/values/chunk_reader.h"

#include "model/format/core/load.h"

namespace h5loupe::values
{

ChunkFormat::ChunkFormat(const format::ObjectContent& dataset)
    : m_grid(dataset),
      m_pipeline(dataset.filters.value_or(format::FilterPipeline())),
      // For a variable-length type, some writers give the layout the size that an element has in memory.
      m_plainBytes(format::cappedProduct(m_grid.chunkShape().product(),
                                         dataset.datatype ? dataset.datatype->size : dataset.layout->elementBytes)),
      m_owner(dataset.address()),
      m_hasUnfilteredEdges(dataset.layout->hasUnfilteredEdges)
{
}

std::uint32_t ChunkFormat::filterMaskOf(const Dimensions& offset, std::uint32_t storedMask) const
{
    for (std::size_t axis = 0; m_hasUnfilteredEdges && axis < m_grid.rank(); ++axis) {
        if (format::cappedSum(offset[axis], m_grid.chunkShape()[axis]) > m_grid.shape()[axis])
            return ~std::uint32_t{0};
    }
    return storedMask;
}

tl::expected<Bytes, GapCause> ChunkReader::read(const ChunkFormat& chunks, const Dimensions& offset, ByteRange stored,
                                                std::uint32_t storedMask)
{
    m_stored = {};
    if (!m_reader.holds(stored))
        return tl::unexpected(GapCause(faultPastEnd(m_reader, chunks.refOf(stored), stored.size)));
    if (stored.size > format::limits::structureBytes)
        return tl::unexpected(GapCause(filter::Failure{filter::FailureKind::TooLarge, {}, chunks.plainBytes()}));
    m_stored = m_reader.read(stored);
    if (m_stored.bytes.size() < stored.size)
        return tl::unexpected(GapCause(faultOfShortRead(m_reader, chunks.refOf(stored), m_stored)));
    const auto plain = m_unpacker.unpack(chunks.pipeline(), chunks.packed(offset, storedMask, m_stored.bytes));
    if (!plain)
        return tl::unexpected(GapCause(plain.error()));
    return *plain;
}

Fault faultOfShortRead(const format::Reader& reader, const StructureRef& ref, const format::Block& got)
{
    if (const format::ReadFailure* failure = reader.failureAt(got.location))
        return {FaultCode::ReadFailed, ref, failure->describe()};
    return faultPastEnd(reader, ref, ref.context.count);
}

} // namespace h5loupe::values
