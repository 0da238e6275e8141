#pragma once

#include <cstdint>
#include <string_view>

namespace h5loupe::index
{

enum class IndexForm : std::uint8_t { BTree1, BTree2, ExtensibleArray, FixedArray };

/// "v2 B-tree", "extensible array".
std::string_view nameOf(IndexForm form);

} // namespace h5loupe::index
