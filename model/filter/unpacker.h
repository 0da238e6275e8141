#pragma once

#include "model/filter/failure.h"
#include "model/filter/workspace.h"
#include "model/format/message/filter_pipeline.h"

#include <tl/expected.hpp>

namespace h5loupe::filter
{

/// Packing swells what it cannot shrink, by headers and by a little for each block.
constexpr std::uint64_t longestStreamOf(std::uint64_t plainBytes)
{
    return plainBytes + plainBytes / 8 + 4096;
}

/// A chunk as it lies in the file.
struct PackedChunk {
    Bytes bytes;
    /// A set bit marks a filter that was skipped.
    std::uint32_t filterMask = 0;
    /// What it must unpack to.
    std::uint64_t plainSize = 0;
};

/// Undoes a pipeline. Each thread has its own, which holds at most two buffers of a chunk's size.
class Unpacker
{
public:
    /// Exactly `plainSize` bytes. They lie in the packed bytes or in the unpacker, until its next call.
    tl::expected<Bytes, Failure> unpack(const format::FilterPipeline& pipeline, const PackedChunk& chunk);

    /// The failure that unpack() would give, without putting shuffled bytes back in order.
    /// Both run the filters that lie outside an unknown one, so UnknownFilter means that those found nothing wrong.
    std::optional<Failure> verify(const format::FilterPipeline& pipeline, const PackedChunk& chunk);

private:
    enum class Order : std::uint8_t { Needed, Any };

    tl::expected<Bytes, Failure> run(const format::FilterPipeline& pipeline, const PackedChunk& chunk, Order order);

    Workspace m_workspace;
};

bool canUnpack(std::uint16_t filterId);

/// Whether what the filter wrote unpacks to the same bytes whatever its parameters are.
bool describesItself(const format::Filter& filter);

/// Whether a chunk that unpacks has passed a checksum. If not, only its framing and size are known to be right.
/// Zeros pass Fletcher-32, so a chunk that has no other filter can be wiped whole without failing.
bool provesBytes(const format::FilterPipeline& pipeline, std::uint32_t filterMask);

} // namespace h5loupe::filter
