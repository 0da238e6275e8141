#include "model/search/packed_chunks.h"

#include "model/filter/deflate.h"
#include "model/filter/unpacker.h"
#include "model/system/parallel.h"
#include "model/values/zeros.h"

#include <algorithm>

namespace h5loupe::search
{

namespace
{

using filter::longestStreamOf;

struct Sought {
    std::uint32_t pattern = 0;
    std::uint64_t plainBytes = 0;
    Wrapping wrapping;
    format::FilterPipeline pipeline;
    filter::StreamSign sign;
    PatternSet alike;
};

/// In the order in which they are tried: the first that fits a stream takes it.
std::vector<Sought> soughtFor(std::span<const Pattern> patterns)
{
    std::vector<Sought> all;
    for (std::uint32_t index = 0; index < patterns.size(); ++index) {
        const Pattern& pattern = patterns[index];
        const Wrapping wrapping(pattern.filters, pattern.plainBytes());
        if (!wrapping.sign)
            continue;
        Sought sought{index, pattern.plainBytes(), wrapping, pipelineOf(pattern.filters), *wrapping.sign};
        all.push_back(sought);
        // The size of its blocks is all that tells a stream of LZ4 from one of bitshuffle.
        if (!sought.sign.usualSequel.empty()) {
            sought.sign.bytes += sought.sign.usualSequel;
            all.push_back(sought);
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const Sought& sought) { return sought.sign.bytes.size(); });
    std::ranges::stable_sort(all, &Wrapping::asksMoreThan, &Sought::wrapping);
    for (Sought& sought : all) {
        for (const Sought& other : all) {
            if (other.pattern != sought.pattern && other.sign.bytes == sought.sign.bytes &&
                other.wrapping.looksLike(sought.wrapping))
                sought.alike.set(other.pattern);
        }
    }
    return all;
}

/// Tries the places of one window after another. Each thread has its own.
class StreamFinder
{
public:
    StreamFinder(const File& file, std::span<const Sought> sought, std::uint64_t reach)
        : m_reader(file), m_sought(sought), m_reach(reach)
    {
    }

    PackedChunks search(std::span<const Window> windows)
    {
        m_found = {};
        for (const auto& [range, limit] : windows) {
            m_window = range;
            m_bytes = m_reader.read(format::rangeBetween(range.start, std::min(limit, range.end() + m_reach)));
            m_taken.clear();
            for (const Sought& sought : m_sought) {
                if (!sought.wrapping.isDeflate() && !sought.sign.bytes.empty())
                    tryEach(sought.sign, [&](Bytes bytes) { return framedChunk(sought, bytes); });
            }
            tryEach({"x"}, [this](Bytes bytes) { return zlibChunk(bytes); });
        }
        return std::move(m_found);
    }

    /// For streams with no sign: each lies right behind the last, or behind a stretch of zeros.
    void followChain(const Sought& sought, ByteRange stretch, Address limit, PackedChunks& found)
    {
        const auto chunkAt = [&](Address start) {
            m_allowance = format::allOnes;
            auto chunk = framedChunk(
                sought, m_reader.read(format::rangeBetween(start, std::min(limit, start + sought.plainBytes + 8))));
            if (chunk)
                chunk->bytes.start = start;
            return chunk;
        };
        const std::size_t zeros =
            values::leadingZeros(m_reader.read({stretch.start, std::min<std::uint64_t>(stretch.size, 1024)}));
        std::optional<LooseChunk> chunk = chunkAt(stretch.start + zeros);
        if (!chunk && stretch.start + zeros > Address{0})
            chunk = chunkAt({stretch.start.value + zeros - 1});
        for (; chunk; chunk = chunk->bytes.end() < stretch.end() ? chunkAt(chunk->bytes.end()) : std::nullopt)
            found.chunks.push_back(*chunk);
    }

private:
    template <typename Attempt>
    void tryEach(const filter::StreamSign& sign, const Attempt& attempt)
    {
        // Work that leads nowhere is bounded by the bytes searched, so that false starts cannot make it quadratic.
        m_allowance = 64 * m_window.size + 4 * m_reach;
        const std::string_view text = format::asText(m_bytes);
        for (const ByteRange part : format::without({&m_window, 1}, format::joined(m_taken))) {
            const std::size_t end = part.end().value - m_window.start.value;
            const std::string_view within = text.substr(0, end + sign.offset + sign.bytes.size() - 1);
            for (std::size_t at = part.start.value - m_window.start.value;
                 (at = within.find(sign.bytes, at + sign.offset)) != within.npos;) {
                at -= sign.offset;
                if (m_allowance == 0) {
                    m_found.bytesSkipped += end - at;
                    break;
                }
                std::optional<LooseChunk> chunk = attempt(m_bytes.subspan(at));
                if (chunk) {
                    chunk->bytes.start = m_window.start + at;
                    m_found.chunks.push_back(*chunk);
                    m_taken.push_back(chunk->bytes);
                }
                at += chunk ? chunk->bytes.size : 1;
            }
        }
    }

    std::nullopt_t waste(std::uint64_t work)
    {
        m_allowance -= std::min(m_allowance, work);
        return std::nullopt;
    }

    std::optional<LooseChunk> verified(const Sought& sought, Bytes bytes, std::uint64_t streamBytes)
    {
        const std::uint64_t size = streamBytes + sought.wrapping.trailingBytes;
        if (size > bytes.size())
            return waste(sought.plainBytes);
        const auto failure = sought.wrapping.isOnlyDeflate()
                                 ? std::nullopt
                                 : m_unpacker.verify(sought.pipeline, {bytes.first(size), 0, sought.plainBytes});
        if (!failure)
            return LooseChunk{.bytes = {{}, size}, .pattern = sought.pattern, .alike = sought.alike};
        // A checksum behind the stream fails before anything is unpacked.
        const bool hasFailedAtOnce =
            sought.wrapping.trailingBytes > 0 && failure->filterId == sought.pipeline.filters.back().id;
        return waste(hasFailedAtOnce ? size : sought.plainBytes);
    }

    std::optional<LooseChunk> framedChunk(const Sought& sought, Bytes bytes)
    {
        bytes = bytes.first(std::min<std::uint64_t>(bytes.size(), longestStreamOf(sought.plainBytes)));
        const auto size = filter::framedBytes(*sought.wrapping.packer, bytes, *sought.wrapping.innerBytes);
        return size ? verified(sought, bytes, *size) : waste(bytes.size() / 16);
    }

    /// With ever more room, as a failure does not tell how much work it took.
    std::optional<filter::Inflated> inflateInStages(Bytes bytes)
    {
        for (std::uint64_t room = 1024;; room = std::max(8 * room, m_usualRoom)) {
            const auto inflated = filter::inflate(
                bytes.first(std::min<std::uint64_t>(bytes.size(), longestStreamOf(room))), room, m_workspace);
            if (inflated) {
                m_usualRoom = std::max<std::uint64_t>(m_usualRoom, inflated->plain.size());
                return *inflated;
            }
            if (inflated.error() != filter::FailureKind::WrongSize ||
                room >= std::max(PackedChunks::largestUntyped, m_reach))
                return waste(std::min<std::uint64_t>(room, 1032 * bytes.size()));
        }
    }

    std::optional<LooseChunk> zlibChunk(Bytes bytes)
    {
        constexpr std::size_t smallestUntyped = 64;
        if (bytes.size() < 8 || (bytes[0] * 256 + bytes[1]) % 31 != 0 || (bytes[1] & 0x20) != 0)
            return std::nullopt;
        const auto inflated = inflateInStages(bytes);
        if (!inflated)
            return std::nullopt;
        const std::size_t plainBytes = inflated->plain.size();
        for (const Sought& sought : m_sought) {
            const bool fits = sought.wrapping.innerBytes ? sought.wrapping.innerBytes == plainBytes
                                                         : plainBytes <= longestStreamOf(sought.plainBytes);
            if (const auto chunk =
                    sought.wrapping.isDeflate() && fits ? verified(sought, bytes, inflated->packedBytes) : std::nullopt)
                return chunk;
        }
        if (plainBytes < smallestUntyped || plainBytes > PackedChunks::largestUntyped)
            return waste(plainBytes + inflated->packedBytes);
        return LooseChunk{{{}, inflated->packedBytes}, std::nullopt, static_cast<std::uint32_t>(plainBytes)};
    }

    WindowReader m_reader;
    std::span<const Sought> m_sought;
    std::uint64_t m_reach;
    filter::Workspace m_workspace;
    filter::Unpacker m_unpacker;
    std::uint64_t m_usualRoom = 0;
    std::uint64_t m_allowance = 0;
    ByteRange m_window;
    Bytes m_bytes;
    std::vector<ByteRange> m_taken;
    PackedChunks m_found;
};

/// A window that starts within a stream may take some of its bytes for another.
void dropNested(std::vector<LooseChunk>& chunks)
{
    std::ranges::stable_sort(chunks, {}, [](const LooseChunk& chunk) { return chunk.bytes.start; });
    std::vector<LooseChunk> outer;
    for (const LooseChunk& chunk : chunks) {
        if (outer.empty() || outer.back().bytes.end() <= chunk.bytes.start)
            outer.push_back(chunk);
    }
    chunks = std::move(outer);
}

} // namespace

PackedChunks findPackedChunks(const File& file, const Ranges& ranges, const Ranges& zeros,
                              std::span<const Pattern> patterns, const content::Workroom& room)
{
    const std::vector<Sought> sought = soughtFor(patterns);
    std::uint64_t reach = sought.empty() ? PackedChunks::longestUntyped : 1 << 20;
    for (const Sought& one : sought)
        reach = std::max(reach, longestStreamOf(one.plainBytes));

    const auto shares = shareOut(ranges, std::max<std::uint64_t>(reach, 4 << 20));
    PackedChunks all;
    std::size_t done = 0;
    system::mapInOrder(
        shares.size(), room.threadsFor(reach),
        [&] {
            return [&, finder = StreamFinder(file, sought, reach)](std::size_t number) mutable {
                return finder.search(shares[number]);
            };
        },
        [&](const PackedChunks& found) {
            std::ranges::copy(found.chunks, std::back_inserter(all.chunks));
            all.bytesSkipped += found.bytesSkipped;
            for (const Window& window : shares[done++])
                room.advance(window.bytes.size);
        });

    for (const Sought& chained : sought) {
        if (!chained.sign.bytes.empty())
            continue;
        const Ranges stretches = format::without(ranges, zeros);
        system::mapInOrder(
            stretches.size(), room.threadsFor(reach),
            [&] {
                return [&, finder = StreamFinder(file, sought, reach)](std::size_t number) mutable {
                    PackedChunks found;
                    finder.followChain(chained, stretches[number],
                                       format::touching(ranges, stretches[number]).front().end(), found);
                    return found;
                };
            },
            [&](const PackedChunks& found) {
                std::ranges::copy(found.chunks, std::back_inserter(all.chunks));
                room.advance(0);
            });
    }
    dropNested(all.chunks);
    return all;
}

} // namespace h5loupe::search
