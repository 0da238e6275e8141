#pragma once

#include "model/format/core/dimensions.h"

#include <vector>

namespace h5loupe::index
{

/// From one element to another, both included, in the order in which they are stored. A scalar has no coordinates.
struct ElementRange {
    std::vector<std::uint64_t> first;
    std::vector<std::uint64_t> last;

    auto operator<=>(const ElementRange&) const = default;
};

/// From the element with this number, in row-major order, to the last.
inline ElementRange elementsFrom(const format::Dimensions& shape, std::uint64_t first)
{
    ElementRange range{{shape.begin(), shape.end()}, {shape.begin(), shape.end()}};
    for (std::size_t axis = shape.size(); axis-- > 0; first /= shape[axis]) {
        range.first[axis] = first % shape[axis];
        --range.last[axis];
    }
    return range;
}

} // namespace h5loupe::index
