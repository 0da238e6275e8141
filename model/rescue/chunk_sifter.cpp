#include "model/rescue/chunk_sifter.h"

#include "model/content/obstacle.h"
#include "model/filter/deflate.h"
#include "model/search/pattern.h"
#include "model/system/parallel.h"
#include "model/values/zeros.h"
#include "model/verify/zero_runs.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

using content::StoredChunk;

struct Sifted {
    /// For each chunk; nothing for a sound one.
    std::vector<std::optional<Harm>> harms;
    std::vector<ByteRange> zeroRuns;
};

/// Each thread has its own.
class ChunkJudge
{
public:
    ChunkJudge(const Scene& scene, const content::Array& array, bool isProved, bool mayBeStale)
        : m_scene(scene), m_array(array), m_isProved(isProved), m_mayBeStale(mayBeStale)
    {
    }

    Sifted judge(std::span<const StoredChunk> chunks)
    {
        Sifted sifted;
        verify::ZeroRunFinder finder(m_scene.file.userBlockBytes());
        const auto judgeTogether = [&](std::span<const StoredChunk> some) {
            try {
                const content::LoadedChunks loaded(m_array, some);
                for (std::size_t index = 0; index < some.size(); ++index) {
                    sifted.harms.push_back(harmOf(some[index], loaded[index]));
                    if (m_array.filters.empty())
                        finder.look(m_scene.rangeOf(some[index]).start, loaded[index]);
                }
                return true;
            } catch (const content::Obstacle&) {
                return false;
            }
        };
        if (!judgeTogether(chunks)) {
            for (const StoredChunk& chunk : chunks) {
                if (!judgeTogether({&chunk, 1}))
                    sifted.harms.emplace_back(Harm::FailingDisk);
            }
        }
        finder.endStretch();
        sifted.zeroRuns = std::move(finder.runs());
        return sifted;
    }

private:
    std::optional<Harm> harmOf(const StoredChunk& chunk, Bytes bytes)
    {
        if (!m_array.filters.empty() && !unpacks(chunk, bytes))
            return Harm::BadChunks;
        // Space that was set aside and never written reads as zeros.
        const bool isSuspect = !m_isProved && m_scene.isNewer({m_scene.rangeOf(chunk).end().value - 1});
        return isSuspect && values::leadingZeros(bytes) == bytes.size() ? std::optional(Harm::Zeros) : std::nullopt;
    }

    bool unpacks(const StoredChunk& chunk, Bytes bytes)
    {
        if (m_mayBeStale && m_wrapping.sign && m_wrapping.innerBytes && chunk.filterMask == 0) {
            const auto inflated =
                m_wrapping.isDeflate()
                    ? filter::inflate(bytes, *m_wrapping.innerBytes, m_workspace).value_or(filter::Inflated())
                    : filter::Inflated();
            const std::size_t size =
                m_wrapping.isDeflate()
                    ? inflated.packedBytes
                    : filter::framedBytes(*m_wrapping.packer, bytes, *m_wrapping.innerBytes).value_or(0);
            if (size + m_wrapping.trailingBytes != bytes.size())
                return false;
            if (m_wrapping.isOnlyDeflate())
                return inflated.plain.size() == m_wrapping.innerBytes;
        }
        const auto failure = m_unpacker.verify(m_pipeline, {bytes, chunk.filterMask, m_array.chunkBytes()});
        return !failure || !failure->isDamage();
    }

    const Scene& m_scene;
    const content::Array& m_array;
    bool m_isProved;
    bool m_mayBeStale;
    format::FilterPipeline m_pipeline = pipelineOf(m_array.filters);
    search::Wrapping m_wrapping{m_array.filters, m_array.chunkBytes()};
    filter::Unpacker m_unpacker;
    filter::Workspace m_workspace;
};

} // namespace

void ChunkSifter::sift(content::Array& array, Entry& entry, bool mayBeStale)
{
    std::vector<StoredChunk>& chunks = array.chunks;
    std::erase_if(chunks, [&](const StoredChunk& chunk) {
        return std::ranges::binary_search(entry.chunks, chunk.number, {}, &StoredChunk::number);
    });
    if (!std::ranges::is_sorted(chunks, {}, &StoredChunk::number))
        std::ranges::stable_sort(chunks, {}, &StoredChunk::number);
    chunks.erase(std::ranges::unique(chunks, {}, &StoredChunk::number).begin(), chunks.end());

    const format::FilterPipeline pipeline = pipelineOf(array.filters);
    entry.isProved = filter::provesBytes(pipeline, 0) && std::ranges::any_of(pipeline.filters, &format::Filter::packs);
    const auto earlier = std::ssize(entry.chunks);
    const content::Shares shares(chunks.size(), array.chunkBytes());
    auto next = chunks.begin();
    system::mapInOrder(
        shares.size(), m_scene.room.threadsFor(array.chunkBytes()),
        [&] {
            return [&, judge = ChunkJudge(m_scene, array, entry.isProved, mayBeStale)](std::size_t number) mutable {
                return judge.judge(shares.of(chunks, number));
            };
        },
        [&](const Sifted& sifted) {
            std::uint64_t work = 0;
            for (const std::optional<Harm> harm : sifted.harms) {
                const StoredChunk& chunk = *next++;
                work += chunk.size;
                if (!harm || harm == Harm::Zeros)
                    entry.chunks.push_back(chunk);
                if (harm == Harm::Zeros)
                    entry.lose(*harm).zeros.push_back(m_scene.rangeOf(chunk));
                else if (harm)
                    entry.lose(*harm).chunks.push_back(chunk.number);
                if (harm == Harm::BadChunks)
                    m_badBytes.push_back(m_scene.rangeOf(chunk));
            }
            std::ranges::copy(sifted.zeroRuns, std::back_inserter(m_zeroRuns));
            m_scene.room.advance(work);
        });
    std::ranges::inplace_merge(entry.chunks, entry.chunks.begin() + earlier, {}, &StoredChunk::number);
}

} // namespace h5loupe::rescue
