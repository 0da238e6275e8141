#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace h5loupe
{

/// The word that stands for a value in files and on the command line.
template <typename Enum>
struct EnumName {
    Enum value;
    std::string_view name;
};

template <typename Enum, std::size_t Count>
using EnumNames = std::array<EnumName<Enum>, Count>;

/// Empty if the table lacks the value.
template <typename Enum, std::size_t Count>
constexpr std::string_view nameIn(const EnumNames<Enum, Count>& table, Enum value)
{
    for (const EnumName<Enum>& row : table) {
        if (row.value == value)
            return row.name;
    }
    return {};
}

template <typename Enum, std::size_t Count>
constexpr std::optional<Enum> valueNamed(const EnumNames<Enum, Count>& table, std::string_view name)
{
    for (const EnumName<Enum>& row : table) {
        if (row.name == name)
            return row.value;
    }
    return std::nullopt;
}

template <typename Enum, std::size_t Count>
std::vector<std::string> allNamesIn(const EnumNames<Enum, Count>& table)
{
    std::vector<std::string> names;
    names.reserve(Count);
    for (const EnumName<Enum>& row : table)
        names.emplace_back(row.name);
    return names;
}

} // namespace h5loupe
