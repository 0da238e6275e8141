#include "model/rescue/doubted_zeros.h"

#include "model/search/windows.h"
#include "model/values/zeros.h"

#include <algorithm>

namespace h5loupe::rescue
{

void doubtZeros(const Scene& scene, const Ranges& zeros, Inventory& inventory)
{
    for (Entry& entry : inventory.entries()) {
        if (zeros.empty() || entry.isProved || !entry.claimsChunks)
            continue;
        for (const content::StoredChunk& chunk : entry.chunks) {
            const ByteRange bytes = scene.rangeOf(chunk);
            for (const ByteRange run : format::touching(zeros, bytes))
                entry.lose(Harm::Zeros)
                    .zeros.push_back(
                        format::rangeBetween(std::max(run.start, bytes.start), std::min(run.end(), bytes.end())));
        }
    }
}

Ranges zerosAround(const File& file, const Ranges& damaged)
{
    // Fewer are common in sound structures.
    constexpr std::uint64_t fewestZeros = 8;
    constexpr std::uint64_t stepBytes = 4096;
    search::WindowReader reader(file);
    std::vector<ByteRange> runs;
    for (const ByteRange range : damaged) {
        for (const Address edge : {range.start, range.end()}) {
            if (!runs.empty() && edge <= runs.back().end())
                continue;
            Address start = edge;
            for (std::size_t zeros = stepBytes; zeros == stepBytes; start.value -= zeros)
                zeros = values::trailingZeros(
                    reader.read(format::rangeBetween({start.value - std::min(start.value, stepBytes)}, start)));
            Address end = edge;
            for (std::size_t zeros = stepBytes; zeros == stepBytes; end.value += zeros)
                zeros =
                    values::leadingZeros(reader.read(format::rangeBetween(end, std::min(end + stepBytes, file.end()))));
            const bool reachesIn = edge == range.start ? end > edge : start < edge;
            if (reachesIn && end.value - start.value >= fewestZeros)
                runs.push_back(format::rangeBetween(start, end));
        }
    }
    return format::joined(std::move(runs));
}

} // namespace h5loupe::rescue
