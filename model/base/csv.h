#pragma once

#include <string>
#include <string_view>

namespace h5loupe
{

/// One quoted, printable cell that a spreadsheet takes for text.
std::string csvText(std::string_view text);

} // namespace h5loupe
