#pragma once

#include "model/base/result.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace h5loupe::monitor
{

/// The first unlimited dimension, or else the first with room to grow.
std::optional<std::size_t> growingAxis(const std::vector<std::uint64_t>& shape,
                                       const std::vector<std::uint64_t>& limits);

/// A dataset's chunks in the order that an appending writer fills them: the growing axis changes slowest.
class AppendOrder
{
public:
    AppendOrder(const std::vector<std::uint64_t>& shape, std::vector<std::uint64_t> chunkShape, std::size_t axis);

    std::uint64_t size() const { return m_size; }
    /// The coordinates of the chunk's first element.
    std::vector<std::uint64_t> offsetOf(std::uint64_t position) const;

private:
    std::vector<std::uint64_t> m_chunkShape;
    std::vector<std::uint64_t> m_chunksAlong;
    std::size_t m_axis;
    std::uint64_t m_size = 1;
};

/// Where the written chunks end. A writer extends a dataset before it writes, sometimes far ahead, so the last chunk
/// of the shape may not exist yet; then it bisects. It stops at the first error.
Result<std::uint64_t> countWrittenChunks(const AppendOrder& order,
                                         const std::function<Result<bool>(std::uint64_t position)>& isWritten);

} // namespace h5loupe::monitor
