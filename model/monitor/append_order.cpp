#include "model/monitor/append_order.h"

#include "model/format/core/address.h"

#include <algorithm>

namespace h5loupe::monitor
{

std::optional<std::size_t> growingAxis(const std::vector<std::uint64_t>& shape,
                                       const std::vector<std::uint64_t>& limits)
{
    auto found = std::ranges::find(limits, format::allOnes);
    if (found == limits.end())
        found = std::ranges::mismatch(limits, shape).in1;
    if (found == limits.end())
        return std::nullopt;
    return found - limits.begin();
}

AppendOrder::AppendOrder(const std::vector<std::uint64_t>& shape, std::vector<std::uint64_t> chunkShape,
                         std::size_t axis)
    : m_chunkShape(std::move(chunkShape)), m_axis(axis)
{
    for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
        m_chunksAlong.push_back(format::divideUp(shape[dimension], m_chunkShape[dimension]));
        m_size = format::cappedProduct(m_size, m_chunksAlong.back());
    }
}

std::vector<std::uint64_t> AppendOrder::offsetOf(std::uint64_t position) const
{
    std::vector<std::uint64_t> offset(m_chunkShape.size());
    for (std::size_t dimension = offset.size(); dimension-- > 0;) {
        if (dimension == m_axis)
            continue;
        offset[dimension] = position % m_chunksAlong[dimension] * m_chunkShape[dimension];
        position /= m_chunksAlong[dimension];
    }
    if (m_axis < offset.size())
        offset[m_axis] = position * m_chunkShape[m_axis];
    return offset;
}

Result<std::uint64_t> countWrittenChunks(const AppendOrder& order,
                                         const std::function<Result<bool>(std::uint64_t position)>& isWritten)
{
    std::uint64_t least = 0;
    std::uint64_t most = order.size();
    for (unsigned step = 0; least < most; ++step) {
        const std::uint64_t position = step < 2 ? most - 1 : least + (most - least) / 2;
        const auto written = isWritten(position);
        if (!written)
            return tl::unexpected(written.error());
        if (*written)
            least = position + 1;
        else
            most = position;
    }
    return least;
}

} // namespace h5loupe::monitor
