#pragma once

#include "model/filter/unpacker.h"

#include <algorithm>

namespace h5loupe::test
{

/// A chunk with its pipeline, as make_chunks.py writes it and the fuzzer changes it. It points into those bytes.
struct ChunkCase {
    format::FilterPipeline pipeline;
    filter::PackedChunk chunk;

    explicit ChunkCase(format::Bytes bytes)
    {
        const auto take = [&](std::size_t size) {
            const format::Bytes taken = bytes.first(std::min(size, bytes.size()));
            bytes = bytes.subspan(taken.size());
            return taken;
        };
        chunk.plainSize = format::littleEndian(take(3));
        chunk.filterMask = static_cast<std::uint32_t>(format::littleEndian(take(1)));
        pipeline.filters.resize(format::littleEndian(take(1)) % 8);
        for (format::Filter& filter : pipeline.filters) {
            filter.id = static_cast<std::uint16_t>(format::littleEndian(take(2)));
            filter.parameters = take(4 * format::littleEndian(take(1)));
        }
        chunk.bytes = bytes;
    }
};

} // namespace h5loupe::test
