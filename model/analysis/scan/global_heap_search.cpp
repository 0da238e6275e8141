#include "model/analysis/scan/global_heap_search.h"

#include "model/format/global_heap.h"
#include "model/format/virtual_mappings.h"

#include <fmt/format.h>

#include <set>

namespace h5loupe::analysis
{
namespace
{

// The cost of a scan must follow the metadata, and these heaps are data.
constexpr std::uint64_t mostBytesSearched = std::uint64_t{256} << 20;
constexpr std::uint64_t mostBytesChecked = std::uint64_t{64} << 20;
constexpr std::size_t mostSmallGapsSearched = 256;
constexpr std::uint64_t firstSearchWindow = 512;
constexpr std::uint64_t longestSearchWindow = std::uint64_t{1} << 20;
constexpr std::uint64_t longestHeapHeader = 40;

class HeapSearch
{
public:
    explicit HeapSearch(Walk& walk) : m_walk(walk) {}

    void searchGap(ByteRange gap, std::vector<Extent>& found)
    {
        std::uint64_t window = firstSearchWindow;
        for (Address at = gap.start; at + longestHeapHeader <= gap.end() && m_walk.mayFollow({});) {
            const std::uint64_t left = gap.end().value - at.value;
            const format::Block block = m_walk.reader().read({at, std::min(window, left)});
            const std::size_t offset = format::asText(block.bytes).find("GCOL");
            if (offset == std::string_view::npos) {
                m_searched += window;
                if (block.bytes.size() < window || m_searched > mostBytesSearched)
                    return;
                at = at + (window - 3);
                window = std::min(4 * window, longestSearchWindow);
                continue;
            }
            at = at + offset;
            const auto size =
                format::globalHeapSize(m_walk.reader().read({at, longestHeapHeader}).bytes, m_walk.widths());
            const bool wasCut = size && gap.end() == m_walk.reader().end() && wasCutOff(m_walk.file(), {at, *size});
            if (size && (*size <= left - offset || wasCut)) {
                found.push_back({{at, *size}, ObjectIndex::None, StructureKind::GlobalHeap, !isSound(at, *size)});
                at = at + *size;
                window = firstSearchWindow;
            } else {
                at = at + 4;
            }
        }
    }

private:
    bool isSound(Address address, std::uint64_t size)
    {
        if (m_checked + size > mostBytesChecked)
            return true;
        m_checked += size;
        return !m_walk.meet(format::checkGlobalHeap(m_walk.reader(), {StructureKind::GlobalHeap, address}), {}).damage;
    }

    Walk& m_walk;
    std::uint64_t m_searched = 0;
    std::uint64_t m_checked = 0;
};

} // namespace

void checkUsedGlobalHeaps(Walk& walk, Census& census)
{
    std::vector<GlobalHeapUse>& uses = census.globalHeaps;
    std::ranges::sort(uses, {}, [](const GlobalHeapUse& use) { return std::pair(use.heap, use.user); });
    std::vector<std::span<const GlobalHeapUse>> heaps;
    for (auto first = uses.begin(), end = first; first != uses.end(); first = end) {
        end = std::ranges::upper_bound(first, uses.end(), first->heap, {}, &GlobalHeapUse::heap);
        heaps.emplace_back(first, end);
    }
    walk.reader().forEachInAddressOrder(
        heaps.size(),
        [&](std::size_t index) { return ByteRange{heaps[index].front().heap, format::usualGlobalHeapBytes}; },
        [&](std::size_t index) {
            const GlobalHeapUse& first = heaps[index].front();
            if (!walk.mayFollow({}))
                return;
            std::set<std::uint32_t> mappings;
            for (const GlobalHeapUse& use : heaps[index]) {
                if (use.mappings)
                    mappings.insert(*use.mappings);
            }
            Status status = format::checkGlobalHeap(
                walk.reader(), {StructureKind::GlobalHeap, first.heap, {first.holder.context.owner}}, nullptr,
                [&](format::Cursor& object, std::uint32_t number) {
                    if (mappings.erase(number) > 0)
                        format::decodeVirtualMappings(object);
                });
            if (!mappings.empty())
                status.fail(FaultCode::OutOfRange,
                            fmt::format("it lacks object {}, a virtual dataset's mappings", *mappings.begin()));
            walk.setOwner(first.user);
            const bool isDoubtful = walk.meet(status, {first.holder}).damage != nullptr;
            (isDoubtful ? census.doubtfulClaims : census.claims)
                .push_back({{first.heap, status.size}, ObjectIndex::None, StructureKind::GlobalHeap, isDoubtful});
        });
}

std::vector<Extent> findGlobalHeaps(Walk& walk, std::span<const ByteRange> gaps)
{
    std::vector<Extent> found;
    HeapSearch search(walk);
    walk.setOwner(ObjectIndex::None);
    std::size_t smallGaps = 0;
    for (const ByteRange gap : gaps) {
        if (gap.size >= format::usualGlobalHeapBytes ||
            (gap.size >= longestHeapHeader && ++smallGaps <= mostSmallGapsSearched))
            search.searchGap(gap, found);
    }
    return found;
}

} // namespace h5loupe::analysis
