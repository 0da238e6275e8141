#include "model/rescue/carving.h"

#include "model/filter/unpacker.h"
#include "model/format/btree1/btree1.h"
#include "model/search/packed_chunks.h"
#include "model/search/plain_chunks.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

using search::LooseChunk;
using search::Pattern;
using search::Wrapping;

class Carver
{
public:
    Carver(const Scene& scene, Ranges ranges, const Ranges& zeros, const Patterns& patterns)
        : m_scene(scene), m_zeros(zeros), m_patterns(patterns), m_carved{.rest = std::move(ranges)}
    {
    }

    Carved run(std::span<const Lead> leads)
    {
        // A few lengths fit by chance.
        constexpr std::size_t mostPlainPatterns = 8;
        constexpr std::uint64_t smallestPlainChunk = 512;
        std::vector<std::uint32_t> plain;
        bool isAnyPacked = false;
        for (std::uint32_t index = 0; index < m_patterns.all().size(); ++index) {
            const Wrapping wrapping = wrappingOf(index);
            isAnyPacked |= wrapping.sign.has_value();
            if (!wrapping.packer && wrapping.innerBytes >= smallestPlainChunk && m_patterns.mayBeCutByLength(index) &&
                plain.size() < mostPlainPatterns)
                plain.push_back(index);
        }
        std::ranges::stable_sort(plain, std::greater(),
                                 [this](std::uint32_t index) { return m_patterns.all()[index].plainBytes(); });

        takeLeads(leads);
        // The search for streams reads all bytes again, so it comes last unless some are expected.
        if (isAnyPacked)
            takeStreams();
        for (const std::uint32_t index : plain)
            takeRuns(index, search::fitPlainChunks(m_scene.file, m_carved.rest, m_zeros, formOf(index)),
                     LooseChunk::Proof::Fits);
        if (!isAnyPacked)
            takeStreams();
        if (!plain.empty() && (m_scene.isUnfinished || m_scene.isDamaged || m_scene.isCut))
            takeRuns(plain.front(), search::guessPlainChunks(m_carved.rest, m_zeros, formOf(plain.front())),
                     LooseChunk::Proof::Guessed);
        std::ranges::sort(m_carved.chunks, {}, [](const LooseChunk& chunk) { return chunk.bytes.start; });
        return std::move(m_carved);
    }

private:
    Wrapping wrappingOf(std::uint32_t index) const
    {
        return {m_patterns.all()[index].filters, m_patterns.all()[index].plainBytes()};
    }

    search::PlainChunkForm formOf(std::uint32_t index) const
    {
        return {*wrappingOf(index).innerBytes,
                format::BTree1Kind{m_patterns.all()[index].chunkShape.size()}.nodeBytes(m_scene.file)};
    }

    void take(std::span<const LooseChunk> chunks)
    {
        std::vector<ByteRange> taken;
        std::ranges::transform(chunks, std::back_inserter(taken), &LooseChunk::bytes);
        m_carved.rest = format::without(m_carved.rest, format::joined(std::move(taken)));
        m_carved.chunks.insert(m_carved.chunks.end(), chunks.begin(), chunks.end());
    }

    std::optional<filter::Failure> failureOf(const LooseChunk& chunk)
    {
        const Pattern& pattern = m_patterns.all()[*chunk.pattern];
        m_scene.room.advance(0);
        return pattern.filters.empty() && chunk.bytes.size == pattern.plainBytes()
                   ? std::nullopt
                   : m_unpacker.verify(pipelineOf(pattern.filters),
                                       {m_reader.read(chunk.bytes), chunk.filterMask, pattern.plainBytes()});
    }

    /// For the chunks that the search for streams would not find.
    void takeLeads(std::span<const Lead> leads)
    {
        std::vector<const Lead*> sorted;
        for (const Lead& lead : leads)
            sorted.push_back(&lead);
        std::ranges::sort(sorted, {}, [](const Lead* lead) { return lead->bytes.start; });
        std::vector<LooseChunk> chunks;
        Address tried{0};
        for (const Lead* lead : sorted) {
            const auto around = format::touching(m_carved.rest, lead->bytes);
            if (lead->bytes.start < tried || around.size() != 1 || lead->bytes.start < around.front().start ||
                lead->bytes.end() > around.front().end())
                continue;
            tried = lead->bytes.end();
            if (const auto chunk = chunkOf(*lead))
                chunks.push_back(*chunk);
        }
        take(chunks);
    }

    /// `isSought` chooses between the patterns that the search for streams would find it by, and the others.
    std::vector<std::uint32_t> patternsFitting(const Lead& lead, bool isSought)
    {
        const auto hasRank = [&](const Pattern& pattern) { return pattern.chunkShape.size() == lead.offset.size(); };
        std::vector<std::uint32_t> fitting;
        for (std::uint32_t index = 0; index < m_patterns.all().size(); ++index) {
            const Pattern& pattern = m_patterns.all()[index];
            const Wrapping wrapping = wrappingOf(index);
            if (!hasRank(pattern) || (wrapping.sign && lead.filterMask == 0) != isSought ||
                (!wrapping.packer && wrapping.innerBytes != lead.bytes.size) ||
                lead.filterMask >> std::min<std::size_t>(pattern.filters.size(), 31) != 0)
                continue;
            if (const auto failure = failureOf({lead.bytes, index, 0, lead.filterMask});
                !failure || (!failure->isDamage() && std::ranges::count_if(m_patterns.all(), hasRank) == 1))
                fitting.push_back(index);
        }
        return fitting;
    }

    std::optional<LooseChunk> chunkOf(const Lead& lead)
    {
        const std::vector<std::uint32_t> fitting = patternsFitting(lead, false);
        if (fitting.empty() || !patternsFitting(lead, true).empty())
            return std::nullopt;
        const auto asksMore = [this](std::uint32_t one, std::uint32_t other) {
            return wrappingOf(one).asksMoreThan(wrappingOf(other));
        };
        LooseChunk chunk{lead.bytes, std::ranges::min(fitting, asksMore), 0, lead.filterMask,
                         LooseChunk::Proof::Indexed};
        for (const std::uint32_t other : fitting)
            chunk.alike[other] = other != chunk.pattern && !asksMore(*chunk.pattern, other);
        return chunk;
    }

    void takeStreams()
    {
        const search::PackedChunks packed =
            search::findPackedChunks(m_scene.file, m_carved.rest, m_zeros, m_patterns.all(), m_scene.room);
        m_carved.bytesSkipped = packed.bytesSkipped;
        take(packed.chunks);
    }

    void takeRuns(std::uint32_t pattern, const Ranges& runs, LooseChunk::Proof proof)
    {
        const std::uint64_t bytes = formOf(pattern).bytes;
        const bool hasChecksum = wrappingOf(pattern).hasChecksumFilter;
        search::PatternSet alike;
        for (std::uint32_t other = 0; other < m_patterns.all().size(); ++other)
            alike[other] = other != pattern && m_patterns.mayBeCutByLength(other) &&
                           wrappingOf(other).looksLike(wrappingOf(pattern));
        std::vector<LooseChunk> chunks;
        for (const ByteRange run : runs) {
            for (Address start = run.start; start < run.end(); start = start + bytes) {
                const LooseChunk chunk{{start, bytes}, pattern, 0, 0, hasChecksum ? LooseChunk::Proof::Unpacks : proof,
                                       alike};
                if (!format::without({&chunk.bytes, 1}, m_zeros).empty() && (!hasChecksum || !failureOf(chunk)))
                    chunks.push_back(chunk);
            }
        }
        take(chunks);
    }

    const Scene& m_scene;
    const Ranges& m_zeros;
    const Patterns& m_patterns;
    Carved m_carved;
    search::WindowReader m_reader{m_scene.file};
    filter::Unpacker m_unpacker;
};

} // namespace

Carved carve(const Scene& scene, Ranges ranges, const Ranges& zeros, const Patterns& patterns,
             std::span<const Lead> leads)
{
    return Carver(scene, std::move(ranges), zeros, patterns).run(leads);
}

} // namespace h5loupe::rescue
