#pragma once

#include <cstdint>
#include <string_view>

namespace h5loupe::format
{

enum class LayoutClass : std::uint8_t { Compact, Contiguous, Chunked, Virtual };
enum class LinkKind : std::uint8_t { Hard, Soft, External, UserDefined };

std::string_view nameOf(LayoutClass layout);

} // namespace h5loupe::format
