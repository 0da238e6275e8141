#pragma once

#include <cstdint>
#include <string_view>

namespace h5loupe::format
{

/// Unknown is an object whose header is too damaged to tell.
enum class ObjectKind : std::uint8_t { Group, Dataset, Datatype, Unknown };
enum class LayoutClass : std::uint8_t { Compact = 0, Contiguous = 1, Chunked = 2, Virtual = 3 };
enum class LinkKind : std::uint8_t { Hard, Soft, External, UserDefined };

std::string_view nameOf(ObjectKind kind);
std::string_view nameOf(LayoutClass layout);

} // namespace h5loupe::format
