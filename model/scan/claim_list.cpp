#include "model/scan/claim_list.h"

#include "model/scan/radix_sort.h"
#include "model/system/allocator.h"

namespace h5loupe::scan
{
namespace
{

/// Merges two sorted neighbours, and touches only the stretch that they share.
void mergeNeighbours(std::span<Extent> both, std::size_t firstSize)
{
    const auto startOf = [](const Extent& extent) { return extent.bytes.start; };
    const auto middle = both.begin() + static_cast<std::ptrdiff_t>(firstSize);
    const auto first = std::ranges::upper_bound(both.begin(), middle, startOf(*middle), {}, startOf);
    const auto last = std::ranges::lower_bound(middle, both.end(), startOf(*std::prev(middle)), {}, startOf);
    std::ranges::inplace_merge(first, middle, last, {}, startOf);
}

} // namespace

void ClaimList::expect(std::size_t claims)
{
    system::reserveMore(m_claims, claims);
}

void ClaimList::add(std::vector<Extent>& part)
{
    if (part.empty())
        return;
    radixSort(part, [](const Extent& extent) { return extent.bytes.start.value; });
    const std::scoped_lock lock(m_mutex);
    system::reserveMore(m_claims, part.size());
    m_claims.insert(m_claims.end(), part.begin(), part.end());
    m_partEnds.push_back(m_claims.size());
    part.clear();
}

std::vector<Extent> ClaimList::take()
{
    const std::vector<std::size_t> ends = std::exchange(m_partEnds, {});
    for (std::size_t width = 1; width < ends.size(); width *= 2) {
        for (std::size_t part = 0; part + width < ends.size(); part += 2 * width) {
            const std::size_t start = part == 0 ? 0 : ends[part - 1];
            const std::size_t end = ends[std::min(part + 2 * width, ends.size()) - 1];
            mergeNeighbours(std::span(m_claims).subspan(start, end - start), ends[part + width - 1] - start);
        }
    }
    return std::exchange(m_claims, {});
}

} // namespace h5loupe::scan
