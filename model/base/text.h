#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace h5loupe
{

/// "512 B", "1.5 KiB", "32 MiB": rounded, for reading.
std::string formatBytes(std::uint64_t bytes);

/// "2 GiB, and the limit is 1 GiB"; in bytes, where the two would round alike.
std::string formatExcess(std::uint64_t bytes, std::uint64_t limit);

/// "100,000".
std::string formatCount(std::uint64_t count);

/// "1 chunk", "2,000 chunks".
std::string countOf(std::uint64_t count, std::string_view noun);

/// Text from a file, safe to show: control characters, direction overrides and bytes outside UTF-8 become \xNN.
std::string printable(std::string_view text);

/// One shell word that stands for exactly these bytes, and is safe to show.
std::string shellQuoted(std::string_view text);

} // namespace h5loupe
