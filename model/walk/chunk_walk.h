#pragma once

#include "model/index/chunk_grid.h"
#include "model/index/node.h"
#include "model/walk/walk.h"

namespace h5loupe::walk
{

struct FoundChunk : index::ChunkRecord {
    /// Above 1 only for an implicit index, whose chunks come as one run, in the order of their slots.
    std::uint64_t count = 1;
    /// Those of the run that lie within the shape. The others are room to grow, which libhdf5 does not count as chunks.
    std::uint64_t used = 1;
    /// The damage that it was found through, or that has cut it off.
    const Damage* damage = nullptr;

    std::uint64_t storedBytes() const { return count == 1 ? bytes.size : bytes.size / count * used; }
};

using VisitChunk = std::function<void(const FoundChunk&)>;

/// Chunks that follow one another in the file.
struct ChunkRun {
    ByteRange bytes;
    std::uint64_t chunks = 0;
    /// They were found through damage, or are cut off.
    bool isDoubtful = false;
};

/// For those who need not know which chunk lies where.
using VisitChunkRun = std::function<void(const ChunkRun&)>;
using ChunkVisitor = std::variant<VisitChunk, VisitChunkRun>;

/// Meets the chunk index of any type, and visits each allocated chunk, in no particular order. Returns their bytes.
std::uint64_t walkChunks(Walk& walk, const format::ObjectContent& dataset, const Origin& from,
                         const ChunkVisitor& visit);

/// Calls `visit` for each single chunk of a run that has a byte within the range.
void forEachChunkIn(const FoundChunk& run, const index::ChunkGrid& grid, ByteRange range, const VisitChunk& visit);

} // namespace h5loupe::walk
