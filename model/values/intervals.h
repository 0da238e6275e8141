#pragma once

#include <cstdint>
#include <vector>

namespace h5loupe::values
{

/// Of chunks or elements: the first number, and one past the last.
struct Interval {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

/// In rising order; none is empty, and no two touch.
using Intervals = std::vector<Interval>;

/// Lengthens the last one where the new one goes on from it, which keeps a list of rising numbers short.
void append(std::vector<Interval>& intervals, Interval more);
/// Takes them in any order.
Intervals joined(std::vector<Interval> intervals);
Intervals without(const Intervals& intervals, const Intervals& taken);
std::uint64_t numbersIn(const Intervals& intervals);

} // namespace h5loupe::values
