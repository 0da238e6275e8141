#include "model/chunking/plan.h"

#include "model/base/text.h"
#include "model/base/typed_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace h5loupe::chunking
{

namespace
{

/// Smaller chunks pack badly and swell the index; larger ones do not fit libhdf5's default cache.
constexpr double smallestChunkBytes = 32 << 10;
constexpr double largestChunkBytes = 1 << 20;
/// Finding and reading a chunk is counted as unpacking this many bytes more.
constexpr double chunkOverheadBytes = 16 << 10;

/// On average over the places where such a slice may lie.
double expectedChunks(const values::Slice& slice, std::uint64_t size, std::uint64_t length)
{
    if (slice.count <= 1 || slice.step >= length)
        return static_cast<double>(slice.count);
    const std::uint64_t span = (slice.count - 1) * slice.step + 1;
    // Blocks that follow each other never straddle the edge of a chunk that they divide.
    if (slice.start % span == 0 && (length % span == 0 || span % length == 0))
        return static_cast<double>(format::divideUp(span, length));
    return std::min(1 + static_cast<double>(span - 1) / static_cast<double>(length),
                    static_cast<double>(format::divideUp(size, length)));
}

class ChunkSearch
{
public:
    ChunkSearch(const Tiling& tiling, std::span<const WeightedRead> reads) : m_tiling(tiling), m_reads(reads)
    {
        for (std::size_t axis = 0; axis < tiling.rank(); ++axis)
            m_lengths.push_back(lengthsFor(axis));
    }

    double effortOf(const Shape& chunk) const
    {
        double chunks = 0;
        for (const WeightedRead& read : m_reads) {
            auto touched = static_cast<double>(read.weight);
            for (std::size_t axis = 0; axis < chunk.size(); ++axis)
                touched *= expectedChunks(read.selection.axes[axis], m_tiling.shape[axis], chunk[axis]);
            chunks += touched;
        }
        return chunks * (bytesOf(chunk) + chunkOverheadBytes);
    }

    /// The limits on size tie the axes together, so it changes two at a time.
    Shape best() const
    {
        Shape chunk = m_tiling.shape;
        for (auto longest = std::ranges::max_element(chunk); bytesOf(chunk) > largestChunkBytes && *longest > 1;
             longest = std::ranges::max_element(chunk))
            *longest = format::divideUp(*longest, 2);
        double score = scoreOf(chunk);
        constexpr int mostRounds = 8;
        for (int round = 0; round < mostRounds; ++round) {
            const double before = score;
            for (std::size_t one = 0; one < chunk.size(); ++one) {
                for (std::size_t other = one; other < chunk.size(); ++other)
                    improvePair(chunk, score, one, other);
            }
            if (score >= before)
                break;
        }
        return chunk;
    }

private:
    double bytesOf(const Shape& chunk) const
    {
        auto bytes = static_cast<double>(m_tiling.elementBytes);
        for (const std::uint64_t length : chunk)
            bytes *= static_cast<double>(length);
        return bytes;
    }

    /// Lengths that leave little of the last chunk empty, and those that are read.
    Shape lengthsFor(std::size_t axis) const
    {
        const std::uint64_t size = m_tiling.shape[axis];
        Shape lengths;
        for (std::uint64_t length = 1; length <= std::min<std::uint64_t>(size, largestChunkBytes);
             length += 1 + length / 8)
            lengths.push_back(format::divideUp(size, format::divideUp(size, length)));
        lengths.push_back(size);
        for (const WeightedRead& read : m_reads) {
            for (const std::uint64_t times : {1, 2, 4})
                lengths.push_back(std::clamp<std::uint64_t>(read.selection.axes[axis].count * times, 1, size));
        }
        std::ranges::sort(lengths);
        lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
        return lengths;
    }

    /// Of chunks that serve these reads about equally, the squarest serves others best.
    double scoreOf(const Shape& chunk) const
    {
        double sprawl = 0;
        for (const std::uint64_t length : chunk)
            sprawl += std::pow(std::log2(static_cast<double>(length)), 2);
        return effortOf(chunk) * (1 + sprawl / 200);
    }

    void improvePair(Shape& chunk, double& score, std::size_t one, std::size_t other) const
    {
        const double least = std::min(smallestChunkBytes, bytesOf(m_tiling.shape));
        Shape trial = chunk;
        for (const std::uint64_t first : m_lengths[one]) {
            for (const std::uint64_t second : m_lengths[other]) {
                trial[one] = first;
                trial[other] = second;
                if (const double bytes = bytesOf(trial); bytes < least || bytes > largestChunkBytes)
                    continue;
                if (const double trialScore = scoreOf(trial); trialScore < score) {
                    score = trialScore;
                    chunk = trial;
                }
            }
        }
    }

    const Tiling& m_tiling;
    std::span<const WeightedRead> m_reads;
    std::vector<Shape> m_lengths;
};

std::string wordOf(std::string_view text)
{
    std::string word = normalisedName(text);
    std::erase_if(word, [](char letter) { return letter == '_' || letter == ','; });
    return word;
}

double growthOf(const PlannedRead& read)
{
    return static_cast<double>(read.then.bytesUnpacked) / std::max(static_cast<double>(read.now.bytesUnpacked), 1.0);
}

std::string factorText(double factor)
{
    return factor < 10 ? fmt::format("{:.1f}", factor) : formatCount(static_cast<std::uint64_t>(std::round(factor)));
}

} // namespace

values::Selection oneFrame(const Shape& shape)
{
    values::Selection selection = values::Selection::all(shape);
    for (std::size_t axis = 0; axis == 0 || axis + 2 < shape.size(); ++axis)
        selection.axes[axis] = values::Slice::single(shape[axis] / 2);
    return selection;
}

values::Selection oneTimeSeries(const Shape& shape)
{
    values::Selection selection = values::Selection::all(shape);
    for (std::size_t axis = 1; axis < shape.size(); ++axis)
        selection.axes[axis] = values::Slice::single(shape[axis] / 2);
    return selection;
}

Result<WeightedRead> parseRead(std::string_view text, const Shape& shape)
{
    std::uint64_t weight = 1;
    if (const std::size_t mark = text.find('@'); mark != std::string_view::npos) {
        const std::string digits = wordOf(text.substr(mark + 1));
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), weight);
        if (error != std::errc() || end != digits.data() + digits.size() || weight < 1 || weight > largestWeight ||
            text.find('-', mark) != std::string_view::npos)
            return fail(fmt::format("The weight {} is not a whole number from 1 to {}.",
                                    quotedInput(text.substr(mark + 1)), formatCount(largestWeight)));
        text = text.substr(0, mark);
    }
    const std::string word = wordOf(text);
    if (word == "frame")
        return WeightedRead{oneFrame(shape), weight};
    if (word == "series" || word == "timeseries")
        return WeightedRead{oneTimeSeries(shape), weight};
    return values::parseSelection(text, shape).map([&](values::Selection selection) {
        return WeightedRead{std::move(selection), weight};
    });
}

Shape suggestChunk(const Tiling& tiling, std::span<const WeightedRead> reads)
{
    constexpr double worthwhileGain = 1.5;
    const ChunkSearch search(tiling, reads);
    Shape best = search.best();
    return search.effortOf(best) * worthwhileGain < search.effortOf(tiling.chunk) ? best : tiling.chunk;
}

Plan makePlan(const Tiling& tiling, std::span<const WeightedRead> reads, const std::optional<Shape>& chunk)
{
    Plan plan{tiling, tiling.cutInto(chunk ? *chunk : suggestChunk(tiling, reads)), chunk.has_value()};
    const auto add = [&](const WeightedRead& read, std::string_view bystander) {
        plan.reads.push_back({read, costOf(tiling, read.selection), costOf(plan.proposed, read.selection), bystander});
    };
    for (const WeightedRead& read : reads)
        add(read, {});
    const auto addUnlessAsked = [&](const values::Selection& usual, std::string_view name) {
        const auto isAlike = [&](const PlannedRead& planned) {
            return std::ranges::equal(planned.read.selection.axes, usual.axes, {}, &values::Slice::count,
                                      &values::Slice::count);
        };
        if (tiling.rank() > 1 && std::ranges::none_of(plan.reads, isAlike))
            add({usual, 0}, name);
    };
    addUnlessAsked(oneFrame(tiling.shape), "frame");
    addUnlessAsked(oneTimeSeries(tiling.shape), "series");
    return plan;
}

std::string describe(const Plan& plan)
{
    const auto chunkText = [](const Tiling& tiling) {
        return fmt::format("{} ({})", format::shapeText(tiling.chunk), formatBytes(tiling.chunkBytes()));
    };
    if (plan.reads.empty() || plan.reads.front().read.weight == 0)
        return "There is no read to plan for.";
    if (plan.keepsChunks() && plan.isGiven)
        return "These are the chunks that it has.";
    if (plan.keepsChunks())
        return fmt::format("Keep the chunks of {}: no other shape serves these reads much better.",
                           chunkText(plan.present));
    double now = 0;
    double then = 0;
    double chunksNow = 0;
    double chunksThen = 0;
    for (const PlannedRead& planned : plan.reads) {
        const auto weight = static_cast<double>(planned.read.weight);
        now += weight * static_cast<double>(planned.now.bytesUnpacked);
        then += weight * static_cast<double>(planned.then.bytesUnpacked);
        chunksNow += weight * static_cast<double>(planned.now.chunksTouched);
        chunksThen += weight * static_cast<double>(planned.then.chunksTouched);
    }
    const auto change = [](double before, double after, std::string_view less) {
        if (std::max(before, after) <= 1.05 * std::min(before, after))
            return std::string(less == "less" ? "as much" : "as many");
        return fmt::format("{} times {}", factorText(std::max(before, after) / std::min(before, after)),
                           after < before ? less : "more");
    };
    std::string text =
        fmt::format("With chunks of {}, these reads touch {} chunks and unpack {}.", chunkText(plan.proposed),
                    change(chunksNow, chunksThen, "fewer"), change(now, then, "less"));
    const PlannedRead& worst = *std::ranges::max_element(plan.reads, {}, growthOf);
    if (growthOf(worst) >= 1.5)
        text += fmt::format(" The price: [{}] unpacks {} times more.",
                            selectionText(worst.read.selection, plan.present.shape), factorText(growthOf(worst)));
    return text;
}

} // namespace h5loupe::chunking
