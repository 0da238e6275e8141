#include "model/values/chunked_read.h"

#include "model/source/remote.h"
#include "model/system/parallel.h"
#include "model/values/chunk_finder.h"
#include "model/values/chunk_reader.h"

#include <atomic>
#include <future>
#include <thread>

namespace h5loupe::values
{
namespace
{

/// Goes through the chunks that hold a selected element, in C order, and steps over the others.
class TouchedChunks
{
public:
    TouchedChunks(const Selection& selection, const Dimensions& chunkShape)
        : m_selection(selection), m_chunkShape(chunkShape), m_offset(chunkShape)
    {
        for (std::size_t axis = 0; axis < m_offset.size(); ++axis)
            moveTo(axis, 0);
    }

    const Dimensions& offset() const { return m_offset; }

    /// False after the last.
    bool advance()
    {
        for (std::size_t axis = m_offset.size(); axis-- > 0;) {
            const Slice& slice = m_selection.axes[axis];
            const std::uint64_t next =
                format::divideUp(format::cappedSum(m_offset[axis], m_chunkShape[axis]) - slice.start, slice.step);
            moveTo(axis, next < slice.count ? next : 0);
            if (next < slice.count)
                return true;
        }
        return false;
    }

private:
    void moveTo(std::size_t axis, std::uint64_t position)
    {
        const std::uint64_t index = m_selection.axes[axis].start + position * m_selection.axes[axis].step;
        m_offset[axis] = index - index % m_chunkShape[axis];
    }

    const Selection& m_selection;
    const Dimensions& m_chunkShape;
    Dimensions m_offset;
};

void readWanted(format::Reader& reader, ChunkReader& unpacking, const ChunkFormat& chunks, const WantedChunk& chunk,
                Assembly& assembly)
{
    constexpr std::uint64_t largestReadWhole = 4096;
    Dimensions offset;
    chunks.grid().offsetOfOrdinal(chunk.ordinal, offset);
    const Box box(assembly.selection(), offset, chunks.grid().chunkShape());
    if (chunk.fault)
        return assembly.leaveOut(box, *chunk.fault, &offset);
    if (!chunk.bytes.start.isDefined())
        return assembly.leaveOut(box, {}, &offset);
    if (chunks.pipeline().filters.empty() && chunk.bytes.size == chunks.plainBytes() &&
        chunk.bytes.size > largestReadWhole && reader.holds(chunk.bytes))
        return assembly.read(box, reader, chunks.refOf(chunk.bytes), &offset);
    if (const auto bytes = unpacking.read(chunks, offset, chunk.bytes, chunk.filterMask))
        assembly.copy(box, *bytes);
    else
        assembly.leaveOut(box, bytes.error(), &offset);
}

void readBatch(const File& file, const ChunkFormat& chunks, std::span<const WantedChunk> batch, Assembly& assembly,
               const std::stop_token& stop)
{
    // A share is worth starting a thread for, and its chunks are neighbours, which a reader fetches together.
    constexpr std::uint64_t shareBytes = std::uint64_t{256} * 1024;
    constexpr std::uint64_t bytesForAllThreads = std::uint64_t{1} << 30;
    const std::size_t share = std::clamp<std::uint64_t>(shareBytes / chunks.plainBytes(), 1, 1024);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        format::Reader reader(file, stop);
        ChunkReader unpacking(reader);
        for (std::size_t first = next.fetch_add(share); first < batch.size() && !stop.stop_requested();
             first = next.fetch_add(share)) {
            for (const WantedChunk& chunk : batch.subspan(first, std::min(share, batch.size() - first)))
                readWanted(reader, unpacking, chunks, chunk, assembly);
        }
    };
    const std::uint64_t threads =
        std::min({std::uint64_t{system::processorCount()}, format::divideUp(batch.size(), share),
                  bytesForAllThreads / 2 / chunks.plainBytes()});
    std::vector<std::future<void>> others;
    while (others.size() + 1 < threads)
        others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others)
        other.get();
}

/// Asks the server for many chunks at once, as far as its cache keeps them.
void readRemoteBatch(const File& file, const ChunkFormat& chunks, std::span<const WantedChunk> batch,
                     Assembly& assembly, const std::stop_token& stop)
{
    constexpr std::uint64_t mostBytes = std::uint64_t{16} << 20;
    constexpr std::size_t mostRanges = 512;
    // Of a large plain chunk, only what is selected is read.
    const bool areReadWhole = !chunks.pipeline().filters.empty() || chunks.plainBytes() <= mostBytes / 64;
    while (!batch.empty() && !stop.stop_requested()) {
        std::vector<source::Range> ranges;
        std::size_t count = 0;
        for (std::uint64_t bytes = 0; count < batch.size() && bytes < mostBytes && ranges.size() < mostRanges;
             ++count) {
            const ByteRange stored = batch[count].bytes;
            if (!stored.start.isDefined() || !areReadWhole || stored.size > mostBytes)
                continue;
            const std::uint64_t offset = format::cappedSum(stored.start.value, file.userBlockBytes());
            if (!ranges.empty() && ranges.back().offset + ranges.back().size == offset)
                ranges.back().size += stored.size;
            else
                ranges.push_back({offset, stored.size});
            bytes += stored.size;
        }
        file.source()->fetchAhead(ranges);
        readBatch(file, chunks, batch.first(count), assembly, stop);
        batch = batch.subspan(count);
    }
}

} // namespace

void readChunks(const File& file, const format::ObjectContent& dataset, Assembly& assembly, const std::stop_token& stop)
{
    constexpr std::size_t chunksInBatch = 1 << 16;
    const ChunkFormat chunks(dataset);
    format::Reader reader(file, stop);
    ChunkFinder finder(reader, dataset, chunks.grid());
    TouchedChunks touched(assembly.selection(), chunks.grid().chunkShape());
    std::vector<WantedChunk> batch;
    for (bool hasMore = true; hasMore && !stop.stop_requested();) {
        batch.clear();
        for (; hasMore && batch.size() < chunksInBatch; hasMore = touched.advance())
            batch.push_back({chunks.grid().ordinalOf(touched.offset())});
        std::ranges::sort(batch, {}, &WantedChunk::ordinal);
        finder.find(batch);
        std::ranges::stable_sort(batch, {}, [](const WantedChunk& chunk) { return chunk.bytes.start; });
        if (file.isRemote())
            readRemoteBatch(file, chunks, batch, assembly, stop);
        else
            readBatch(file, chunks, batch, assembly, stop);
    }
}

} // namespace h5loupe::values
