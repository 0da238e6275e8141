#pragma once

#include "model/system/allocator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace h5loupe::scan
{

/// A stable sort by a 64-bit key, in as many passes as the spread of the keys needs.
template <typename Item, typename KeyOf>
void radixSort(std::vector<Item>& items, const KeyOf& keyOf)
{
    constexpr unsigned digitBits = 11;
    constexpr std::size_t digits = std::size_t{1} << digitBits;
    if (std::ranges::is_sorted(items, {}, keyOf))
        return;
    if (items.size() < digits / 2) {
        std::ranges::stable_sort(items, {}, keyOf);
        return;
    }
    std::uint64_t lowest = keyOf(items.front());
    std::uint64_t highest = lowest;
    std::uint64_t varying = 0;
    for (const Item& item : items) {
        lowest = std::min<std::uint64_t>(lowest, keyOf(item));
        highest = std::max<std::uint64_t>(highest, keyOf(item));
        varying |= keyOf(item) ^ keyOf(items.front());
    }
    std::vector<Item> sorted;
    system::reserveMore(sorted, items.size());
    sorted.resize(items.size());
    for (auto shift = static_cast<unsigned>(std::countr_zero(varying)); shift < 64 && (highest - lowest) >> shift != 0;
         shift += digitBits) {
        const auto digitOf = [&](const Item& item) { return (keyOf(item) - lowest) >> shift & (digits - 1); };
        std::array<std::size_t, digits> places{};
        for (const Item& item : items)
            ++places[digitOf(item)];
        std::size_t total = 0;
        for (std::size_t& place : places)
            total += std::exchange(place, total);
        for (const Item& item : items)
            sorted[places[digitOf(item)]++] = item;
        items.swap(sorted);
    }
}

} // namespace h5loupe::scan
