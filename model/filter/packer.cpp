#include "model/filter/packer.h"

#include "model/filter/codecs.h"
#include "model/format/message/filter_registry.h"

namespace h5loupe::filter
{

std::optional<PackedChunk> Packer::pack(std::span<const format::Filter> filters, Bytes plain)
{
    PackedChunk chunk{plain, 0, plain.size()};
    for (std::size_t index = 0; index < filters.size(); ++index) {
        const format::Filter& filter = filters[index];
        const std::size_t room = std::min(longestStreamOf(chunk.bytes.size()), largestChunk);
        const Applied applied =
            canPack(filter.id) ? findCodec(filter.id)->apply({filter, chunk.bytes, room, m_workspace}) : std::nullopt;
        if (applied)
            chunk.bytes = *applied;
        else if (filter.isOptional)
            chunk.filterMask |= 1U << index;
        else
            return std::nullopt;
    }
    return chunk;
}

bool canPack(std::uint16_t filterId)
{
    const Codec* codec = findCodec(filterId);
    return codec && codec->apply;
}

bool isLossy(const format::Filter& filter)
{
    // Integers that keep as many bits as they need lose nothing.
    if (filter.is(format::BuiltInFilter::ScaleOffset))
        return filter.parameterCount() < 2 || filter.parameter(0) != 2 || filter.parameter(1) != 0;
    const format::RegisteredFilter* known = format::findRegisteredFilter(filter.id);
    return !known || known->canBeLossy;
}

std::optional<std::size_t> chunkSizeParameterOf(std::uint16_t filterId)
{
    const Codec* codec = findCodec(filterId);
    return codec ? codec->chunkSizeParameter : std::nullopt;
}

} // namespace h5loupe::filter
