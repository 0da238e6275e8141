#include "model/content/recutting.h"

#include "model/content/obstacle.h"
#include "model/source/local_file.h"
#include "model/system/parallel.h"
#include "model/system/unnamed_file.h"
#include "model/values/box.h"

#include <numeric>
#include <set>

namespace h5loupe::content
{
namespace
{

using VisitRecut = std::function<void(const RecutChunks&)>;

/// How often each stored value is unpacked, for one axis, if the array is read a tile at a time.
double repeatsAlong(const Tiling& stored, const Dimensions& tile, std::size_t axis)
{
    const std::uint64_t size = stored.shape()[axis];
    const std::uint64_t chunk = std::min(stored.chunkShape()[axis], size);
    if (tile[axis] >= size)
        return 1;
    return 1 + static_cast<double>(chunk - std::gcd(chunk, tile[axis])) / static_cast<double>(tile[axis]);
}

double repeatsOf(const Tiling& stored, const Dimensions& tile)
{
    double repeats = 1;
    for (std::size_t axis = 0; axis < stored.rank(); ++axis)
        repeats *= repeatsAlong(stored, tile, axis);
    return repeats;
}

/// A block of target chunks, of at most `elements`, that cuts as few stored chunks as it can.
Dimensions chooseTile(const Tiling& stored, const Dimensions& target, std::uint64_t elements)
{
    Dimensions tile = target;
    for (;;) {
        std::size_t worst = 0;
        for (std::size_t axis = 1; axis < tile.size(); ++axis)
            worst = repeatsAlong(stored, tile, axis) > repeatsAlong(stored, tile, worst) ? axis : worst;
        const std::uint64_t step = target[worst];
        const std::uint64_t now = tile[worst] / step;
        const std::uint64_t aligned = stored.chunkShape()[worst] / std::gcd(stored.chunkShape()[worst], step);
        const std::uint64_t steps =
            std::min({2 * now, format::divideUp(now + 1, aligned) * aligned,
                      format::divideUp(stored.shape()[worst], step), elements / (tile.product() / now)});
        if (repeatsAlong(stored, tile, worst) < 1.05 || steps <= now)
            return tile;
        tile[worst] = steps * step;
    }
}

std::uint64_t elementsInMemory(const Array& array, const Workroom& room)
{
    return room.memoryBytes / 2 / array.elementBytes;
}

class Recutter
{
public:
    Recutter(const Array& array, const Tiling& target, const Dimensions& tile, const Workroom& room)
        : m_array(array),
          m_target(target),
          m_tiles(target.shape(), tile),
          m_room(room),
          m_batch{.chunkBytes = format::cappedProduct(target.chunkShape().product(), array.elementBytes)}
    {
    }

    void run(std::uint64_t work, const VisitRecut& visit)
    {
        std::vector<std::pair<std::uint64_t, std::uint64_t>> byTile;
        for (const std::uint64_t number : chunksTouched(m_array, m_target))
            byTile.emplace_back(m_tiles.numberAt(m_target.offsetOf(number)), number);
        std::ranges::sort(byTile);
        // Enough to keep all threads busy; more would only leave the processor's caches.
        const std::uint64_t usualBytes =
            std::min<std::uint64_t>(m_room.memoryBytes / 4, std::max<std::uint64_t>(8 << 20, 2 * m_batch.chunkBytes) *
                                                                system::processorCount());
        const std::uint64_t usualChunks = std::clamp<std::uint64_t>(usualBytes / m_batch.chunkBytes, 1, 1 << 16);
        for (auto next = byTile.begin(); next != byTile.end();) {
            m_batch.numbers.clear();
            m_sources.clear();
            while (next != byTile.end() && m_batch.numbers.size() < usualChunks) {
                const std::uint64_t tile = next->first;
                for (; next != byTile.end() && next->first == tile; ++next)
                    m_batch.numbers.push_back(next->second);
                noteSources(tile);
            }
            assemble();
            m_batch.work = static_cast<std::uint64_t>(static_cast<double>(work) / static_cast<double>(byTile.size()) *
                                                      static_cast<double>(m_batch.numbers.size()));
            visit(m_batch);
        }
    }

private:
    void noteSources(std::uint64_t tile)
    {
        const Tiling& stored = m_array.tiling;
        stored.forEachRun(stored.blockAround(m_tiles.offsetOf(tile), m_tiles.chunkShape()), [&](std::uint64_t first,
                                                                                                std::uint64_t last) {
            for (auto chunk = std::ranges::lower_bound(m_array.chunks, first, {}, &StoredChunk::number);
                 chunk != m_array.chunks.end() && chunk->number <= last; ++chunk)
                m_sources.push_back(*chunk);
        });
    }

    void assemble()
    {
        std::ranges::sort(m_batch.numbers);
        std::ranges::sort(m_sources, {}, &StoredChunk::number);
        m_sources.erase(std::ranges::unique(m_sources, {}, &StoredChunk::number).begin(), m_sources.end());
        m_batch.values = m_memory.take(m_batch.numbers.size() * m_batch.chunkBytes);
        const bool isDense = m_array.chunks.size() == m_array.tiling.chunks();
        m_places.clear();
        for (std::size_t index = 0; index < m_batch.numbers.size(); ++index) {
            const Dimensions offset = m_target.offsetOf(m_batch.numbers[index]);
            m_places.push_back(m_target.wholeChunkAt(offset));
            if (!isDense || m_target.reachesPastShape(offset))
                m_array.fill(m_batch[index]);
        }
        const Shares shares(m_sources.size(), m_array.chunkBytes());
        system::mapInOrder(
            shares.size(), m_room.threadsFor(m_array.chunkBytes()),
            [&] {
                return [&, decoder = ChunkDecoder(m_array)](std::size_t share) mutable {
                    const auto chunks = shares.of(m_sources, share);
                    const LoadedChunks loaded(m_array, chunks);
                    for (std::size_t index = 0; index < chunks.size(); ++index)
                        scatter(chunks[index], decoder.valuesOf(chunks[index], loaded[index]));
                    return true;
                };
            },
            [&](bool) { m_room.advance(0); });
    }

    void scatter(const StoredChunk& chunk, Bytes values) const
    {
        const std::size_t size = m_array.elementBytes;
        const Dimensions& shape = m_array.tiling.chunkShape();
        const Dimensions offset = m_array.tiling.offsetOf(chunk.number);
        const std::vector<std::uint64_t>& numbers = m_batch.numbers;
        m_target.forEachRun(m_target.blockAround(offset, shape), [&](std::uint64_t first, std::uint64_t last) {
            for (std::size_t index = std::ranges::lower_bound(numbers, first) - numbers.begin();
                 index < numbers.size() && numbers[index] <= last; ++index) {
                std::uint8_t* into = m_batch[index].data();
                values::Box(m_places[index], offset, shape)
                    .forEachRun([&](std::uint64_t from, std::uint64_t to, std::uint64_t count) {
                        std::memcpy(into + to * size, &values[from * size], count * size);
                        return true;
                    });
            }
        });
    }

    const Array& m_array;
    const Tiling& m_target;
    Tiling m_tiles;
    const Workroom& m_room;
    filter::Buffer m_memory;
    RecutChunks m_batch;
    std::vector<values::Selection> m_places;
    std::vector<StoredChunk> m_sources;
};

/// Chunks that can be made from a few stored ones, and of which a few make a tile.
Dimensions shapeBetween(const Tiling& stored, const Dimensions& tile, std::uint64_t elements)
{
    Dimensions read = stored.chunkShape();
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (std::size_t axis = read.size(); axis-- > 0;) {
            if (read[axis] < tile[axis] && read.product() <= elements / 2) {
                read[axis] *= 2;
                hasGrown = true;
            }
        }
    }
    for (std::size_t axis = 0; axis < read.size(); ++axis)
        read[axis] = std::min({read[axis], tile[axis], stored.shape()[axis]});
    return read;
}

/// The same values, unpacked, in a file that lives as long as the result. Nothing if there is no room for it.
std::optional<Array> spill(const Array& array, const Dimensions& chunkShape, std::uint64_t work, const Workroom& room)
{
    Array spilled{{array.tiling.shape(), chunkShape}, array.elementBytes, array.fillValue};
    auto file = system::UnnamedFile::create(room.spillFolder);
    std::error_code unknown;
    if (!file || std::filesystem::space(file->inheritedPath(), unknown).available / 2 <
                     format::cappedProduct(chunksTouched(array, spilled.tiling).size(), spilled.chunkBytes()))
        return std::nullopt;
    const auto require = []<typename T>(Result<T> result) {
        if (!result)
            throw Obstacle(result.error().message);
        if constexpr (!std::is_void_v<T>)
            return *std::move(result);
    };
    const Dimensions tile = chooseTile(array.tiling, chunkShape, elementsInMemory(array, room));
    Recutter(array, spilled.tiling, tile, room).run(work, [&](const RecutChunks& batch) {
        require(file->append(format::asText(batch.values)));
        for (const std::uint64_t number : batch.numbers)
            spilled.chunks.push_back({number, spilled.chunks.size() * batch.chunkBytes, batch.chunkBytes});
        room.advance(batch.work);
    });
    std::ranges::sort(spilled.chunks, {}, &StoredChunk::number);
    spilled.source = require(source::openLocalFile(file->inheritedPath()));
    return spilled;
}

} // namespace

std::vector<std::uint64_t> chunksTouched(const Array& array, const Tiling& target)
{
    constexpr std::uint64_t mostChunks = 1'000'000'000;
    std::vector<std::uint64_t> numbers;
    const auto add = [&](std::uint64_t first, std::uint64_t last) {
        if (last - first >= mostChunks - numbers.size())
            throw Obstacle("it would have more than 1,000,000,000 chunks");
        for (std::uint64_t number = first; number <= last; ++number)
            numbers.push_back(number);
    };
    if (target.chunks() == format::allOnes)
        throw Obstacle("its chunks would be too many to number");
    if (!array.chunks.empty() && array.chunks.size() == array.tiling.chunks()) {
        add(0, target.chunks() - 1);
        return numbers;
    }
    // Many stored chunks cut the same block, which its first and last element name.
    std::set<std::pair<std::uint64_t, std::uint64_t>> blocks;
    for (const StoredChunk& chunk : array.chunks) {
        const Dimensions offset = array.tiling.offsetOf(chunk.number);
        const Tiling::Block block = target.blockAround(offset, array.tiling.chunkShape());
        Dimensions last = block.last;
        for (std::size_t axis = 0; axis < last.size(); ++axis)
            last[axis] *= target.chunkShape()[axis];
        if (blocks.emplace(target.numberAt(offset), target.numberAt(last)).second)
            target.forEachRun(block, add);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    return numbers;
}

void recut(const Array& array, const Tiling& target, const Workroom& room, const VisitRecut& visit)
{
    if (array.chunks.empty())
        return;
    const std::uint64_t work = array.storedBytes();
    const std::uint64_t elements = elementsInMemory(array, room);
    const Dimensions tile = chooseTile(array.tiling, target.chunkShape(), elements);
    // Writing the values out and reading them back costs about as much as unpacking them twice more.
    constexpr double mostRepeats = 3;
    const auto spilled = repeatsOf(array.tiling, tile) > mostRepeats
                             ? spill(array, shapeBetween(array.tiling, tile, elements / 2), work / 2, room)
                             : std::nullopt;
    if (spilled)
        Recutter(*spilled, target, tile, room).run(work / 2, visit);
    else
        Recutter(array, target, tile, room).run(work, visit);
}

} // namespace h5loupe::content
