#pragma once

// Numbers as people type them. One that can be read in two ways is an error.

#include "model/base/result.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace h5loupe
{

inline constexpr std::size_t longestTypedNumber = 100;

/// "50,000", "5e4".
Result<int> parseInteger(std::string_view typed);

/// "0.9", "0,9", "90%".
Result<double> parseReal(std::string_view typed);

/// "64 MiB", "64M", "1.5 mb", "67,108,864", "0x4000000". Every unit is a power of 1024.
Result<std::uint64_t> parseSize(std::string_view text);

/// "64 MiB", "1.5 MiB", "1025 B": never rounded, so parseSize gives the same number back.
std::string exactSize(std::uint64_t bytes);

} // namespace h5loupe
