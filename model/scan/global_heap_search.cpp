#include "model/scan/global_heap_search.h"

#include "model/base/text.h"
#include "model/format/core/signature.h"
#include "model/format/heap/global_heap.h"
#include "model/format/message/virtual_mappings.h"

#include <fmt/format.h>

namespace h5loupe::scan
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
    explicit HeapSearch(walk::Walk& walk) : m_walk(walk) {}

    void searchGap(ByteRange gap, std::vector<Extent>& found)
    {
        std::uint64_t window = firstSearchWindow;
        for (Address at = gap.start; at + longestHeapHeader <= gap.end() && m_walk.mayFollow({});) {
            const std::uint64_t left = gap.end().value - at.value;
            const format::Block block = m_walk.reader().read({at, std::min(window, left)});
            const auto offset = format::findSignature(block.bytes, StructureKind::GlobalHeap);
            if (!offset) {
                m_searched += window;
                if (block.bytes.size() < window || m_searched > mostBytesSearched)
                    return;
                at = at + (window - 3);
                window = std::min(4 * window, longestSearchWindow);
                continue;
            }
            at = at + *offset;
            const auto size =
                format::globalHeapSize(m_walk.reader().read({at, longestHeapHeader}).bytes, m_walk.widths());
            const bool wasCut = size && gap.end() == m_walk.reader().end() && wasCutOff(m_walk.file(), {at, *size});
            if (size && (*size <= left - *offset || wasCut)) {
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
        if (m_walk.damageAt(address))
            return false;
        if (m_checked + size > mostBytesChecked)
            return true;
        m_checked += size;
        return !m_walk.meet(format::checkGlobalHeap(m_walk.reader(), {StructureKind::GlobalHeap, address}), {}).damage;
    }

    walk::Walk& m_walk;
    std::uint64_t m_searched = 0;
    std::uint64_t m_checked = 0;
};

/// Checks a heap, and that it holds what its users need. The walk's owner becomes the one that a fault hits.
format::Status checkHeapAgainstUses(walk::Walk& walk, std::span<const GlobalHeapUse> uses)
{
    std::vector<NeededHeapObject> needed;
    for (const GlobalHeapUse& use : uses)
        needed.insert(needed.end(), use.objects.begin(), use.objects.end());
    std::ranges::sort(needed, {}, [](const NeededHeapObject& object) { return std::pair(object.index, object.user); });
    std::vector<std::optional<std::uint64_t>> sizes(needed.size());
    const GlobalHeapUse& first = uses.front();
    format::Status status =
        format::checkGlobalHeap(walk.reader(), {StructureKind::GlobalHeap, first.heap, {first.holder.context.owner}},
                                nullptr, [&](format::Cursor& object, std::uint32_t index) {
                                    const auto users =
                                        std::ranges::equal_range(needed, index, {}, &NeededHeapObject::index);
                                    const auto place = sizes.begin() + (users.begin() - needed.begin());
                                    if (users.empty() || *place)
                                        return;
                                    std::fill_n(place, users.size(), object.remaining());
                                    if (std::ranges::find(users, 0U, &NeededHeapObject::bytes) != users.end())
                                        format::decodeVirtualMappings(object);
                                });
    walk.setOwner(first.user);
    for (std::size_t place = 0; place < needed.size() && !status.isDamaged(); ++place) {
        const auto [index, user, bytes] = needed[place];
        if (sizes[place] && (bytes == 0 || bytes == sizes[place]))
            continue;
        walk.setOwner(user);
        status.fail(FaultCode::OutOfRange,
                    sizes[place] ? fmt::format("its object {} has {}, and the attribute that names it needs {}", index,
                                               countOf(*sizes[place], "byte"), formatCount(bytes))
                                 : fmt::format("it lacks object {}, {}", index,
                                               bytes > 0 ? "an attribute's value" : "a virtual dataset's mappings"));
    }
    return status;
}

} // namespace

void checkUsedGlobalHeaps(walk::Walk& walk, WalkResults& walked)
{
    std::vector<GlobalHeapUse>& uses = walked.globalHeaps;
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
            const format::Status status = checkHeapAgainstUses(walk, heaps[index]);
            const bool isDoubtful = walk.meet(status, {first.holder}).damage != nullptr;
            (isDoubtful ? walked.doubtfulClaims : walked.claims)
                .push_back({{first.heap, status.size}, ObjectIndex::None, StructureKind::GlobalHeap, isDoubtful});
        });
}

std::vector<Extent> findGlobalHeaps(walk::Walk& walk, std::span<const ByteRange> gaps)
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

} // namespace h5loupe::scan
