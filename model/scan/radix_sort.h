#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace h5loupe::scan
{

/// A stable sort by a 64-bit key, in as many passes as the largest key needs.
template <typename Item, typename KeyOf>
void radixSort(std::vector<Item>& items, const KeyOf& keyOf)
{
    constexpr unsigned digitBits = 11;
    constexpr std::size_t digits = std::size_t{1} << digitBits;
    if (std::ranges::is_sorted(items, {}, keyOf))
        return;
    if (items.size() < digits) {
        std::ranges::stable_sort(items, {}, keyOf);
        return;
    }
    std::uint64_t allBits = 0;
    for (const Item& item : items)
        allBits |= keyOf(item);
    std::vector<Item> sorted(items.size());
    for (auto shift = static_cast<unsigned>(std::countr_zero(allBits)); shift < 64 && allBits >> shift != 0;
         shift += digitBits) {
        std::array<std::size_t, digits> places{};
        for (const Item& item : items)
            ++places[keyOf(item) >> shift & (digits - 1)];
        std::size_t total = 0;
        for (std::size_t& place : places)
            total += std::exchange(place, total);
        for (const Item& item : items)
            sorted[places[keyOf(item) >> shift & (digits - 1)]++] = item;
        items.swap(sorted);
    }
}

} // namespace h5loupe::scan
