#pragma once

#include "model/format/message/filter_pipeline.h"

#include <tl/expected.hpp>

namespace h5loupe::filter
{

/// Bytes that each stream of a filter has near its start.
struct StreamSign {
    /// Empty where there are none, so that a stream can only be sought where something else ends.
    std::string bytes;
    std::size_t offset = 0;
    /// What follows them if the writer kept to the filter's parameters. One that packs its chunks itself need not.
    std::string usualSequel;
};

/// As Filter::packs(), but false for bitshuffle with no packer of its own, which only reorders.
bool isPacker(const format::Filter& filter);

/// Whether a stream of one packer may pass for the other's, as those of LZ4 do for bitshuffle's.
bool writeLikeStreams(const format::Filter& one, const format::Filter& other);

/// Nothing for a filter whose streams do not show where they end.
std::optional<StreamSign> signOf(const format::Filter& filter, std::uint64_t plainBytes);
/// The length of the stream that starts the bytes, by its framing alone. Deflate has none: see inflate().
std::optional<std::size_t> framedBytes(const format::Filter& filter, format::Bytes bytes, std::uint64_t plainBytes);

} // namespace h5loupe::filter
