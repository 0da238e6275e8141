#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace h5loupe::format
{

template <typename Item, typename NameOf>
std::optional<std::string_view> findRepeatedName(const std::vector<Item>& items, const NameOf& nameOf)
{
    // Most lists are short, and a scan meets millions of them.
    constexpr std::size_t mostComparedInPairs = 16;
    if (items.size() <= mostComparedInPairs) {
        for (auto item = items.begin(); item != items.end(); ++item) {
            if (const std::string_view name = std::invoke(nameOf, *item);
                std::ranges::find(items.begin(), item, name, nameOf) != item)
                return name;
        }
        return std::nullopt;
    }
    std::vector<std::string_view> names(items.size());
    std::ranges::transform(items, names.begin(), nameOf);
    std::ranges::sort(names);
    const auto twice = std::ranges::adjacent_find(names);
    return twice == names.end() ? std::nullopt : std::optional(*twice);
}

} // namespace h5loupe::format
