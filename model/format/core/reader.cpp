#include "model/format/core/reader.h"

#include "model/format/core/fuzzing.h"
#include "model/format/core/limits.h"

#include <thread>

namespace h5loupe::format
{
namespace
{

// A read call on a network file system costs more than a page of bytes, but a wider gap is likely to be data.
constexpr std::uint64_t widestMergedGap = 4096;
constexpr std::uint64_t longestMergedRead = std::uint64_t{256} * 1024;
constexpr std::uint64_t shortestRead = 512;
constexpr std::uint64_t longestReadAhead = std::uint64_t{32} * 1024;
constexpr std::size_t mostRangesInBatch = 32;
constexpr std::size_t fewestWorthAskingAhead = 16;

/// What one read takes in of the sorted ranges, and how many of them.
std::pair<ByteRange, std::size_t> leadingRun(std::span<const std::pair<ByteRange, std::size_t>> sorted)
{
    const Address start = sorted.front().first.start;
    Address end = sorted.front().first.end();
    std::size_t length = 1;
    for (; length < sorted.size(); ++length) {
        const ByteRange next = sorted[length].first;
        if (next.start > end + widestMergedGap || next.end() > start + longestMergedRead)
            break;
        end = std::max(end, next.end());
    }
    return {{start, end.value - start.value}, length};
}

/// Has the disk or server start on the first of the sorted ranges, so that they do not each wait for the one before.
/// Returns how many it took.
std::size_t fetchAhead(const File& file, std::span<const std::pair<ByteRange, std::size_t>> sorted)
{
    constexpr std::size_t mostRuns = 128;
    constexpr std::uint64_t mostBytes = std::uint64_t{2} << 20;
    std::vector<source::Range> runs;
    std::size_t taken = 0;
    for (std::uint64_t bytes = 0; taken < sorted.size() && runs.size() < mostRuns && bytes < mostBytes;) {
        const auto [run, length] = leadingRun(sorted.subspan(taken));
        runs.push_back({cappedSum(run.start.value, file.userBlockBytes()), std::min(run.size, longestMergedRead)});
        bytes += runs.back().size;
        taken += length;
    }
    file.source()->fetchAhead(runs);
    return taken;
}

ByteRange rangeOf(const Block& block)
{
    return {block.location, block.bytes.size()};
}

} // namespace

Block Block::part(std::uint64_t offset, std::uint64_t size) const
{
    const Bytes rest = bytes.subspan(std::min<std::uint64_t>(offset, bytes.size()));
    return {storage, rest.first(std::min<std::uint64_t>(size, rest.size())), location + offset};
}

Block Block::copy(std::optional<std::pair<std::size_t, std::uint8_t>> change) const
{
    const auto copied = std::make_shared_for_overwrite<std::uint8_t[]>(bytes.size());
    std::ranges::copy(bytes, copied.get());
    if (change)
        copied.get()[change->first] = change->second;
    return {copied, {copied.get(), bytes.size()}, location};
}

Address Reader::refreshEnd()
{
    // A truncated file asks once for each of its lost chunks; one that is being written must not get a stale answer.
    const auto now = std::chrono::steady_clock::now();
    if (m_end != m_file.end() || m_file.superblock().isOpenForWriting() ||
        now - m_endChecked > std::chrono::milliseconds(1)) {
        m_endChecked = now;
        m_end = {std::max(m_file.source()->size(), m_file.fileBytes()) - m_file.userBlockBytes()};
    }
    return m_end;
}

ByteRange Reader::placeInImage(ByteRange range) const
{
    const auto& imaged = m_file.imagedBlocks();
    const auto after = imaged.upper_bound(range.start);
    if (after == imaged.begin())
        return range;
    const auto& [ownAddress, place] = *std::prev(after);
    const std::uint64_t offset = range.start.value - ownAddress.value;
    return offset < place.size ? ByteRange{place.start + offset, std::min(range.size, place.size - offset)} : range;
}

const Block* Reader::windowHolding(ByteRange range) const
{
    const auto holdsRange = [&](const Block& window) {
        return window.location <= range.start && range.end() <= rangeOf(window).end();
    };
    for (auto window = m_merged.rbegin(); window != m_merged.rend(); ++window) {
        if (holdsRange(*window))
            return &*window;
    }
    const auto* recent = std::ranges::find_if(m_recent, holdsRange);
    return recent == m_recent.end() ? nullptr : recent;
}

void Reader::fetch(std::span<const ByteRange> ranges, std::span<Block> blocks)
{
    m_batch.clear();
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        const ByteRange range = ranges[index];
        const std::size_t size =
            range.start < m_end ? std::min({range.size, m_end.value - range.start.value, limits::structureBytes}) : 0;
        auto storage = size > 0 ? std::make_shared_for_overwrite<std::uint8_t[]>(size) : nullptr;
        m_batch.push_back({.offset = cappedSum(range.start.value, m_file.userBlockBytes()),
                           .into = {storage.get(), size},
                           .stop = &m_stop});
        blocks[index] = {std::move(storage), {}, range.start};
    }
    m_file.source()->read(m_batch);
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        const source::Read& done = m_batch[index];
        blocks[index].bytes = done.into.first(done.got);
        m_readCalls += done.into.empty() ? 0 : 1;
        m_bytesRead += done.got;
    }
}

Block Reader::fetch(ByteRange range)
{
    Block block;
    fetch({&range, 1}, {&block, 1});
    return block;
}

Block Reader::fetchExactly(ByteRange range)
{
    Block block = fetch(range);
    if (source::Read& done = m_batch.front(); done.failure)
        m_failures[range.start] = {{range.start + done.got, done.into.size() - done.got}, std::move(*done.failure)};
    else
        m_failures.erase(range.start);
    return block;
}

const ReadFailure* Reader::failureAt(Address address) const
{
    if (m_failures.empty()) [[likely]]
        return nullptr;
    const auto found = m_failures.find(placeInImage({address, 1}).start);
    return found == m_failures.end() ? nullptr : &found->second;
}

Block Reader::read(ByteRange range)
{
    if (!m_file.imagedBlocks().empty())
        range = placeInImage(range);
    if (!holds(range))
        range.size = range.start < m_end ? m_end.value - range.start.value : 0;
    if (range.size == 0)
        return {{}, {}, range.start};
    if (const Block* window = windowHolding(range))
        return window->part(range.start.value - window->location.value, range.size);

    // Reads that follow one another closely grow, as when each object has a continuation block further on.
    std::uint64_t wanted = std::max(range.size, shortestRead);
    Block* slot = nullptr;
    for (Block& recent : m_recent) {
        if (recent.location < range.start && range.start <= rangeOf(recent).end() + shortestRead) {
            wanted = std::max(wanted, std::min<std::uint64_t>(2 * recent.bytes.size(), longestReadAhead));
            slot = &recent;
        }
    }
    Block fetched = fetch({range.start, wanted});
    // The bytes that failed may be among those read ahead only.
    if (fetched.bytes.size() < range.size)
        fetched = fetchExactly(range);
    if (wanted <= longestMergedRead)
        *(slot ? slot : &m_recent[m_nextRecent++ % m_recent.size()]) = fetched;
    return fetched.part(0, range.size);
}

Block Reader::readAgain(ByteRange range)
{
    refreshEnd();
    return fetchExactly(placeInImage(range));
}

void Reader::forEachInAddressOrder(std::size_t count, const std::function<ByteRange(std::size_t)>& rangeAt,
                                   const std::function<void(std::size_t)>& visit)
{
    if (count == 1) {
        visit(0);
        return;
    }
    std::vector<std::pair<ByteRange, std::size_t>> order(count);
    for (std::size_t index = 0; index < count; ++index) {
        const auto [start, size] = rangeAt(index);
        order[index].first.start = start;
        order[index].first.size = size;
        order[index].second = index;
    }
    const auto startOf = [](const auto& entry) { return entry.first.start; };
    if (!std::ranges::is_sorted(order, {}, startOf))
        std::ranges::stable_sort(order, {}, startOf);

    std::vector<std::size_t> runEnds;
    std::vector<ByteRange> merged;
    std::vector<Block> blocks;
    std::size_t askedFor = m_file.isRemote() || count >= fewestWorthAskingAhead ? 0 : count;
    std::size_t askAgainAt = 0;
    for (std::size_t next = 0; next < count && !isStopped();) {
        if (askedFor < count && next >= askAgainAt) {
            const std::size_t taken = fetchAhead(m_file, std::span(order).subspan(askedFor));
            askAgainAt = askedFor + taken / 2;
            askedFor += taken;
        }
        // One batch holds as many runs of neighbours as one long read has room for.
        runEnds.clear();
        merged.clear();
        for (std::uint64_t bytes = 0, first = next; first < count && merged.size() < mostRangesInBatch;
             first = runEnds.back()) {
            auto [run, length] = leadingRun(std::span(order).subspan(first));
            // A lone structure is left to read(), which knows its true size.
            if (length == 1 || run.size > longestMergedRead || windowHolding(run))
                run.size = 0;
            bytes += run.size;
            if (bytes > longestMergedRead)
                break;
            merged.push_back(run);
            runEnds.push_back(first + length);
        }
        blocks.resize(merged.size());
        fetch(merged, blocks);
        for (std::size_t run = 0; run < merged.size(); ++run) {
            m_merged.push_back(std::move(blocks[run]));
            for (; next < runEnds[run]; ++next)
                visit(order[next].second);
            m_merged.pop_back();
        }
    }
}

bool Reader::waitForWriter(unsigned attempt)
{
    using namespace std::chrono_literals;
    const source::Identity now = m_file.source()->identity();
    const bool isChanging = now != m_file.stamp();
    const bool wasJustWritten = std::chrono::system_clock::now() - now.modified < 60s;
    const std::chrono::milliseconds patience = isChanging ? 1500ms : wasJustWritten ? 60ms : 0ms;
    if (attempt >= 8 || m_waited >= patience || isStopped() || isFuzzing)
        return false;
    const std::chrono::milliseconds pause(1 << attempt);
    std::this_thread::sleep_for(pause);
    m_waited += pause;
    return true;
}

} // namespace h5loupe::format
