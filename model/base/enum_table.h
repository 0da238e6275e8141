#pragma once

#include <cstddef>

namespace h5loupe
{

/// For a static_assert on a table that is looked up by an enum's number: each row names its value, and lies there.
template <typename Table, typename Key>
constexpr bool isIndexedBy(const Table& table, Key key)
{
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (static_cast<std::size_t>(table[row].*key) != row)
            return false;
    }
    return true;
}

template <typename Value, typename... Values>
constexpr bool isAnyOf(Value value, Values... values)
{
    return ((value == values) || ...);
}

} // namespace h5loupe
