#include "model/walk/chunk_filters.h"

#include "model/format/message/filter_parameters.h"

namespace h5loupe::walk
{

ChunkFilters::ChunkFilters(const format::ObjectContent& dataset) : m_chunkBytes(dataset.layout->chunkBytes())
{
    if (!dataset.filters) {
        // Filters that could not be decoded may have given a chunk any size.
        m_packing = dataset.has(format::MessageType::FilterPipeline) ? ~0U : 0;
        return;
    }
    std::uint32_t bit = 1;
    for (const format::Filter& filter : dataset.filters->filters) {
        if (filter.is(format::BuiltInFilter::Fletcher32))
            m_checksumming |= bit;
        else if (!filter.is(format::BuiltInFilter::Shuffle))
            m_packing |= bit;
        if (auto clause = dataset.datatype
                              ? findContradiction(filter, *dataset.datatype, dataset.layout->chunkShape.product())
                              : std::nullopt) {
            m_contradicted |= bit;
            const format::HeaderChunk& holder =
                dataset.header.chunks[dataset.chunkOf(format::MessageType::FilterPipeline)];
            m_contradiction = {FaultCode::OutOfRange, holder.status.ref, std::move(*clause)};
        }
        bit <<= 1;
    }
}

} // namespace h5loupe::walk
