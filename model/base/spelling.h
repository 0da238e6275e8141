#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace h5loupe
{

/// The known word that a mistyped one probably stands for; nothing if none is close.
std::optional<std::string> closestWord(std::string_view typed, std::span<const std::string> known);

/// Undoes printable(): each \xNN, in either letter case, becomes its byte.
std::string unescaped(std::string_view typed);

} // namespace h5loupe
