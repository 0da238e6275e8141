#include "model/scan/global_heap_search.h"

#include "model/base/text.h"
#include "model/format/core/signature.h"
#include "model/format/heap/global_heap.h"
#include "model/format/message/virtual_mappings.h"

#include "model/format/heap/variable_values.h"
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
                const format::ReadFailure* failure = m_walk.reader().failureAt(at);
                if (failure) {
                    const ByteRange range = failure->range;
                    m_walk.report({FaultCode::ReadFailed,
                                   {StructureKind::Unaccounted, range.start, {.count = range.size}},
                                   failure->describe()},
                                  {});
                }
                m_searched += window;
                if (left <= window || (block.bytes.size() < window && !failure))
                    return;
                if (m_searched > mostBytesSearched) {
                    m_unsearched += left - window;
                    return;
                }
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

    std::uint64_t unsearchedBytes() const { return m_unsearched; }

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
    std::uint64_t m_unsearched = 0;
    std::uint64_t m_checked = 0;
};

struct Need : NeededHeapObject {
    const GlobalHeapUse* use = nullptr;
    /// Nothing while the heap has not shown the object.
    std::optional<std::uint64_t> foundBytes;
};

std::string_view describe(HeapContent content)
{
    switch (content) {
    case HeapContent::AttributeValue:
        return "an attribute's value";
    case HeapContent::FillValue:
        return "a fill value";
    case HeapContent::Mappings:
        return "a virtual dataset's mappings";
    }
    return {};
}

/// A mismatch is laid on the dataset's header, as the mappings have a checksum of their own.
void checkMappingsFit(walk::Walk& walk, std::span<const format::VirtualSource> sources, const GlobalHeapUse& use)
{
    const auto misfit = std::ranges::find_if(sources, [&](const format::VirtualSource& source) {
        const std::vector<std::uint64_t> reach = source.filled.reach();
        return use.shape && !reach.empty() && !std::ranges::equal(reach, *use.shape, std::less_equal());
    });
    if (misfit == sources.end())
        return;
    walk.setOwner(use.user);
    walk.report({FaultCode::OutOfRange, use.holder,
                 fmt::format("its mapping {} needs a shape of {}, and it has {}", misfit - sources.begin(),
                             format::shapeText(misfit->filled.reach()), format::shapeText(*use.shape))},
                {use.holder});
}

void meetNeeds(walk::Walk& walk, format::Cursor& object, std::span<Need> needs)
{
    if (needs.empty() || needs.front().foundBytes)
        return;
    const std::uint64_t bytes = object.remaining();
    std::optional<std::vector<format::VirtualSource>> sources;
    for (Need& need : needs) {
        need.foundBytes = bytes;
        if (need.use->content != HeapContent::Mappings)
            continue;
        if (!sources)
            sources = format::decodeVirtualMappings(object);
        checkMappingsFit(walk, *sources, *need.use);
    }
}

/// Checks a heap, and that it holds what its users need. The walk's owner becomes the one that a fault hits.
format::Status checkHeapAgainstUses(walk::Walk& walk, std::span<const GlobalHeapUse> uses, std::uint64_t& liveBytes)
{
    std::vector<Need> needs;
    for (const GlobalHeapUse& use : uses) {
        for (const NeededHeapObject& object : use.objects)
            needs.push_back({object, &use});
    }
    std::ranges::sort(needs, {}, [](const Need& need) { return std::pair(need.index, need.user); });
    const GlobalHeapUse& first = uses.front();
    format::Status status =
        format::checkGlobalHeap(walk.reader(), {StructureKind::GlobalHeap, first.heap, {first.holder.context.owner}},
                                nullptr, [&](format::Cursor& object, std::uint32_t index) {
                                    meetNeeds(walk, object, std::ranges::equal_range(needs, index, {}, &Need::index));
                                });
    for (const Need& need : needs)
        liveBytes += format::heapFootprint(need.foundBytes.value_or(0), walk.widths());
    const auto unmet = std::ranges::find_if(needs, [](const Need& need) {
        return !need.foundBytes || (need.use->content != HeapContent::Mappings && need.foundBytes != need.bytes);
    });
    if (status.isDamaged() || unmet == needs.end()) {
        walk.setOwner(first.user);
        return status;
    }
    walk.setOwner(unmet->user);
    const std::string_view content = describe(unmet->use->content);
    status.fail(FaultCode::OutOfRange,
                unmet->foundBytes ? fmt::format("its object {} has {}, and {} needs {}", unmet->index,
                                                countOf(*unmet->foundBytes, "byte"), content, formatCount(unmet->bytes))
                                  : fmt::format("it lacks object {}, {}", unmet->index, content));
    return status;
}

} // namespace

std::uint64_t checkUsedGlobalHeaps(walk::Walk& walk, WalkResults& walked)
{
    std::uint64_t liveBytes = 0;
    std::vector<GlobalHeapUse>& uses = walked.globalHeaps;
    std::ranges::sort(uses, {}, [](const GlobalHeapUse& use) { return std::pair(use.heap, use.user); });
    std::vector<std::span<const GlobalHeapUse>> heaps;
    for (auto first = uses.begin(), end = first; first != uses.end(); first = end) {
        end = std::ranges::upper_bound(first, uses.end(), first->heap, {}, &GlobalHeapUse::heap);
        heaps.emplace_back(first, end);
    }
    std::vector<Extent> sound;
    walk.reader().forEachInAddressOrder(
        heaps.size(),
        [&](std::size_t index) { return ByteRange{heaps[index].front().heap, format::usualGlobalHeapBytes}; },
        [&](std::size_t index) {
            const GlobalHeapUse& first = heaps[index].front();
            if (!walk.mayFollow({}))
                return;
            const format::Status status = checkHeapAgainstUses(walk, heaps[index], liveBytes);
            const bool isDoubtful = walk.meet(status, {first.holder}).damage != nullptr;
            (isDoubtful ? walked.doubtfulClaims : sound)
                .push_back({{first.heap, status.size}, ObjectIndex::None, StructureKind::GlobalHeap, isDoubtful});
        });
    walked.claims.add(sound);
    return liveBytes;
}

FoundHeaps findGlobalHeaps(walk::Walk& walk, std::span<const ByteRange> gaps)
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
    return {std::move(found), search.unsearchedBytes()};
}

} // namespace h5loupe::scan
