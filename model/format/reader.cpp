#include "model/format/reader.h"

#include "model/format/fuzzing.h"
#include "model/format/limits.h"

#include <numeric>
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
        m_end = {std::max(m_file.input().stamp().size, m_file.fileBytes()) - m_file.userBlockBytes()};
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

Block Reader::fetch(ByteRange range)
{
    if (range.start >= m_end)
        return {{}, {}, range.start};
    const std::size_t size = std::min({range.size, m_end.value - range.start.value, limits::structureBytes});
    const auto storage = std::make_shared_for_overwrite<std::uint8_t[]>(size);
    const auto got = m_file.input().readAt(range.start.value + m_file.userBlockBytes(), {storage.get(), size});
    if (!got)
        m_lastSystemError = got.error().message;
    ++m_readCalls;
    m_bytesRead += got.value_or(0);
    return {storage, {storage.get(), got.value_or(0)}, range.start};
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
    if (fetched.bytes.empty() && wanted > range.size)
        fetched = fetch(range);
    if (wanted <= longestMergedRead)
        *(slot ? slot : &m_recent[m_nextRecent++ % m_recent.size()]) = fetched;
    return fetched.part(0, range.size);
}

Block Reader::readAgain(ByteRange range)
{
    refreshEnd();
    return fetch(placeInImage(range));
}

void Reader::forEachInAddressOrder(std::size_t count, const std::function<ByteRange(std::size_t)>& rangeAt,
                                   const std::function<void(std::size_t)>& visit)
{
    if (count == 1) {
        visit(0);
        return;
    }
    std::vector<std::pair<ByteRange, std::size_t>> order(count);
    for (std::size_t index = 0; index < count; ++index)
        order[index] = {rangeAt(index), index};
    const auto startOf = [](const auto& entry) { return entry.first.start; };
    if (!std::ranges::is_sorted(order, {}, startOf))
        std::ranges::stable_sort(order, {}, startOf);

    for (std::size_t first = 0, last = 0; first < count && !isStopped(); first = last) {
        const Address start = order[first].first.start;
        Address end = order[first].first.end();
        for (last = first + 1; last < count; ++last) {
            const ByteRange next = order[last].first;
            if (next.start > end + widestMergedGap || next.end() > start + longestMergedRead)
                break;
            end = std::max(end, next.end());
        }
        const ByteRange merged{start, end.value - start.value};
        const bool isWorthIt = last - first > 1 && merged.size <= longestMergedRead && !windowHolding(merged);
        m_merged.push_back(isWorthIt ? fetch(merged) : Block{});
        for (std::size_t index = first; index < last; ++index)
            visit(order[index].second);
        m_merged.pop_back();
    }
}

bool Reader::waitForWriter(unsigned attempt)
{
    using namespace std::chrono_literals;
    const system::FileStamp now = m_file.input().stamp();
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
