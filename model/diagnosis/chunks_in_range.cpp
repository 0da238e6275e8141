#include "model/diagnosis/chunks_in_range.h"

#include "model/walk/lost_chunks.h"
#include "model/walk/object_walk.h"

#include <algorithm>

namespace h5loupe::diagnosis
{

ChunksInRange findChunksIn(const Evidence& evidence, scan::ObjectIndex dataset, std::span<const ByteRange> sortedRanges)
{
    walk::Walk walk(evidence.file, evidence.stop);
    walk::ObjectWalk objects(walk);
    const format::ObjectContent& object = objects.open(evidence.scan.at(dataset).address);
    ChunksInRange found;
    if (!object.isChunked())
        return found;
    const index::ChunkGrid grid(object);
    walk::LostChunks lost;
    const auto note = [&](const walk::FoundChunk& chunk) {
        ++found.count;
        if (chunk.bytes.start < found.first.address)
            found.first = {
                StructureKind::Chunk, chunk.bytes.start, {.owner = object.address(), .count = chunk.bytes.size}};
        if (const std::uint64_t ordinal = grid.ordinalOf(chunk.offset); grid.contains(chunk.offset))
            lost.add(ordinal, format::cappedSum(ordinal, 1));
    };
    objects.walkStorage([&](const walk::FoundChunk& chunk) {
        const auto range = std::ranges::upper_bound(sortedRanges, chunk.bytes.start, {}, &ByteRange::end);
        if (range != sortedRanges.end() && !chunk.damage)
            walk::forEachChunkIn(chunk, grid, *range, note);
    });
    lost.appendRanges(grid, found.ranges);
    return found;
}

} // namespace h5loupe::diagnosis
