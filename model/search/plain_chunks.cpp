#include "model/search/plain_chunks.h"

#include "model/search/marks.h"
#include "model/values/zeros.h"

#include <algorithm>
#include <numeric>

namespace h5loupe::search
{

namespace
{

constexpr std::uint64_t metadataBlockBytes = 2048;

/// Whether metadata can have taken the bytes between two chunks.
bool isUsualHole(Address start, Address end, PlainChunkForm form)
{
    // An extensible array's data block has this many beside its addresses, and a page of it has that many.
    constexpr std::uint64_t arrayBlockBytes = 22;
    constexpr std::uint64_t arrayPageBytes = 8196;
    constexpr std::uint64_t alignment = 4096;
    const std::uint64_t size = end.value - start.value;
    const auto isMadeOf = [&](std::uint64_t once, std::uint64_t repeated) {
        return size >= once && (size - once) % repeated == 0;
    };
    for (std::uint64_t nodes = 0; nodes <= 4; ++nodes) {
        if (isMadeOf(nodes * form.nodeBytes, metadataBlockBytes))
            return true;
    }
    return isMadeOf(arrayBlockBytes, metadataBlockBytes) || isMadeOf(arrayBlockBytes, arrayPageBytes) ||
           end.value == metadataBlockBytes || end.value % alignment == 0;
}

/// Chunks side by side. As values may begin and end with zeros, the start is known only within bounds.
struct ChunkRun {
    Address earliest;
    Address latest;
    std::uint64_t bytes = 0;
    bool spansZeros = false;
};

/// The parts of a range between its long runs of zeros, each from its first set byte to its last.
Ranges busyParts(WindowReader& reader, ByteRange range, const Ranges& zeros)
{
    Ranges parts = format::without({&range, 1}, zeros);
    if (parts.empty())
        return parts;
    ByteRange& first = parts.front();
    first = format::rangeBetween(
        first.start +
            values::leadingZeros(reader.read({first.start, std::min<std::uint64_t>(first.size, Marks::shortestZeros)})),
        first.end());
    ByteRange& last = parts.back();
    const std::uint64_t tail = std::min<std::uint64_t>(last.size, Marks::shortestZeros);
    last.size -= values::trailingZeros(reader.read({last.start + (last.size - tail), tail}));
    std::erase_if(parts, [](ByteRange part) { return part.size == 0; });
    return parts;
}

/// Joins parts until they are all but a whole number of chunks long. Returns whether no part is left over.
bool gatherRuns(ByteRange range, const Ranges& parts, std::uint64_t chunkBytes, std::vector<ChunkRun>& runs)
{
    constexpr std::size_t mostJoined = 1024;
    // Any length fits by chance once in this many times.
    constexpr std::uint64_t odds = 64;
    const std::uint64_t mostSlack = std::min<std::uint64_t>(chunkBytes / odds, 64);
    bool isAllUsed = true;
    for (std::size_t first = 0; first < parts.size(); ++first) {
        const Address floor = first == 0 ? range.start : parts[first - 1].end();
        const std::size_t before = runs.size();
        for (std::size_t last = first; last < std::min(parts.size(), first + mostJoined); ++last) {
            const Address ceiling = last + 1 < parts.size() ? parts[last + 1].start : range.end();
            const std::uint64_t busy = parts[last].end().value - parts[first].start.value;
            const std::uint64_t bytes = format::divideUp(busy, chunkBytes) * chunkBytes;
            if (bytes - busy <= mostSlack && floor + bytes <= ceiling) {
                runs.push_back({{std::max((floor + bytes).value, parts[last].end().value) - bytes},
                                std::min(parts[first].start, Address{ceiling.value - bytes}),
                                bytes,
                                last > first});
                first = last;
                break;
            }
            if (ceiling.value - parts[last].end().value >= chunkBytes)
                break;
        }
        isAllUsed &= runs.size() > before;
    }
    // In sparse values, some of the many ways to join parts fit by chance.
    const auto addBytes = [](std::uint64_t sum, const ChunkRun& run) { return sum + run.bytes; };
    if (!isAllUsed && std::accumulate(runs.begin(), runs.end(), std::uint64_t{0}, addBytes) < range.size / 2)
        std::erase_if(runs, [](const ChunkRun& run) { return run.spansZeros; });
    return isAllUsed;
}

/// Chooses the starts that leave the fewest holes of an unusual size, and among those the latest.
void placeRuns(ByteRange range, std::span<const ChunkRun> runs, PlainChunkForm form, Ranges& placed)
{
    struct Choice {
        Address end;
        std::uint64_t oddHoles = 0;
        std::size_t before = 0;
    };
    std::vector<std::vector<Choice>> steps{{{range.start}}};
    for (const ChunkRun& run : runs) {
        std::vector<Choice> choices;
        for (std::uint64_t shift = 0; shift <= run.latest.value - run.earliest.value; ++shift) {
            const Address start{run.latest.value - shift};
            Choice& best = choices.emplace_back(Choice{start + run.bytes, format::allOnes});
            for (std::size_t index = 0; index < steps.back().size(); ++index) {
                const Choice& earlier = steps.back()[index];
                if (const std::uint64_t odd = earlier.oddHoles + (isUsualHole(earlier.end, start, form) ? 0 : 1);
                    odd < best.oddHoles)
                    best = {best.end, odd, index};
            }
        }
        steps.push_back(std::move(choices));
    }
    const auto oddAtEnd = [&](const Choice& choice) {
        return choice.oddHoles + (isUsualHole(choice.end, range.end(), {}) ? 0 : 1);
    };
    std::size_t chosen = std::ranges::min_element(steps.back(), {}, oddAtEnd) - steps.back().begin();
    const std::size_t first = placed.size();
    placed.resize(first + runs.size());
    for (std::size_t index = runs.size(); index-- > 0; chosen = steps[index + 1][chosen].before)
        placed[first + index] = {{steps[index + 1][chosen].end.value - runs[index].bytes}, runs[index].bytes};
}

} // namespace

Ranges fitPlainChunks(const File& file, const Ranges& ranges, const Ranges& zeros, PlainChunkForm form)
{
    WindowReader reader(file);
    Ranges placed;
    for (const ByteRange range : ranges) {
        if (range.size < form.bytes)
            continue;
        std::vector<ChunkRun> runs;
        if (gatherRuns(range, busyParts(reader, range, zeros), form.bytes, runs) || range.size % form.bytes != 0)
            placeRuns(range, runs, form, placed);
        else
            placed.push_back(range);
    }
    return placed;
}

Ranges guessPlainChunks(const Ranges& ranges, const Ranges& zeros, PlainChunkForm form)
{
    Ranges cut;
    for (const ByteRange range : ranges) {
        for (Address start = range.start; start + form.bytes <= range.end();) {
            const auto hole = format::touching(zeros, {start, 1});
            Address next = hole.empty() ? start : hole.front().end();
            while (next > start && !isUsualHole(start, next, form))
                --next.value;
            if (next + form.bytes <= range.end())
                cut.push_back({next, form.bytes});
            start = next + form.bytes;
        }
    }
    return cut;
}

} // namespace h5loupe::search
