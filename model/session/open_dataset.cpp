#include "model/session/open_dataset.h"

namespace h5loupe::session
{

std::optional<std::uint64_t> costlyChunkBytes(const values::DatasetValues& dataset)
{
    constexpr std::uint64_t largestUnasked = std::uint64_t{256} << 20;
    const format::ObjectContent& object = dataset.object();
    const std::uint64_t bytes = object.isChunked() && object.filters ? object.layout->chunkBytes() : 0;
    return bytes > largestUnasked ? std::optional(bytes) : std::nullopt;
}

} // namespace h5loupe::session
