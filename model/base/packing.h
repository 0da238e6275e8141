#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace h5loupe
{

/// For content that starts as a compressed file or an archive does: a clause that says so, and what to do.
std::optional<std::string> describePacking(std::string_view start);

} // namespace h5loupe
