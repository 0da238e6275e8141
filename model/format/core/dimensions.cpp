#include "model/format/core/dimensions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::format
{

std::string shapeText(std::span<const std::uint64_t> shape)
{
    std::string text;
    for (const std::uint64_t size : shape)
        text += (text.empty() ? "" : " × ") + (size == allOnes ? "unlimited" : std::to_string(size));
    return text;
}

std::string coordinatesText(std::span<const std::uint64_t> coordinates)
{
    return fmt::format("[{}]", fmt::join(coordinates, ", "));
}

} // namespace h5loupe::format
