#pragma once

// Past these, a structure gets a `limit` finding. docs/limits.md lists them for users.

#include <cstdint>

namespace h5loupe::format::limits
{

inline constexpr std::uint64_t structureBytes = std::uint64_t{1} << 30;
inline constexpr std::size_t headerChunks = 1'000'000;
inline constexpr std::size_t rank = 32;
inline constexpr unsigned typeNesting = 128;
inline constexpr unsigned treeDepth = 64;
inline constexpr std::size_t objects = 50'000'000;
inline constexpr unsigned softLinks = 64;
inline constexpr std::size_t inspectedFields = 200'000;

} // namespace h5loupe::format::limits
