#include "model/diagnosis/closing.h"

#include "model/format/core/ranges.h"
#include "model/format/core/reader.h"

#include <algorithm>

namespace h5loupe::diagnosis
{

namespace
{

/// It samples, and so reads little.
std::uint64_t writtenBytesIn(const Evidence& evidence, std::span<const ByteRange> ranges)
{
    constexpr std::uint64_t mostProbes = 512;
    constexpr std::uint64_t probeBytes = 256;
    const std::uint64_t step = std::max(probeBytes, format::bytesIn(ranges) / mostProbes);
    format::Reader reader(evidence.file, evidence.stop);
    std::uint64_t written = 0;
    std::uint64_t at = 0;
    for (const ByteRange range : ranges) {
        for (; at < range.size; at += step) {
            const format::Block probe = reader.read({range.start + at, std::min(probeBytes, range.size - at)});
            written += std::ranges::any_of(probe.bytes, std::identity()) ? step : 0;
        }
        at -= range.size;
    }
    // Some programs add a few bytes of their own.
    constexpr std::uint64_t fewest = 64;
    return format::bytesIn(ranges) < fewest ? 0 : std::min(written, format::bytesIn(ranges));
}

} // namespace

Closing examineClosing(const Evidence& evidence)
{
    const format::Superblock& superblock = evidence.file.superblock();
    Closing closing{superblock.hasWriteFlag()};
    std::vector<ByteRange> unclaimed;
    for (auto extent = evidence.scan.extents.rbegin();
         extent != evidence.scan.extents.rend() && extent->bytes.end() > superblock.storedEnd; ++extent) {
        const ByteRange beyond =
            format::rangeBetween(std::max(extent->bytes.start, superblock.storedEnd), extent->bytes.end());
        if (extent->kind == StructureKind::Unaccounted)
            unclaimed.push_back(beyond);
        else if (!extent->isDoubtful)
            closing.claimedBytes += beyond.size;
    }
    if (!unclaimed.empty() && !superblock.status.isDamaged() && !evidence.file.partOfSet())
        closing.unindexedBytes = writtenBytesIn(evidence, unclaimed);
    return closing;
}

} // namespace h5loupe::diagnosis
