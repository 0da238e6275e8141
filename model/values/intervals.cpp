#include "model/values/intervals.h"

#include <algorithm>

namespace h5loupe::values
{

void append(std::vector<Interval>& intervals, Interval more)
{
    if (!intervals.empty() && intervals.back().end == more.first)
        intervals.back().end = more.end;
    else
        intervals.push_back(more);
}

Intervals joined(std::vector<Interval> intervals)
{
    std::ranges::sort(intervals, {}, &Interval::first);
    Intervals whole;
    for (const Interval interval : intervals) {
        if (!whole.empty() && interval.first <= whole.back().end)
            whole.back().end = std::max(whole.back().end, interval.end);
        else if (interval.first < interval.end)
            whole.push_back(interval);
    }
    return whole;
}

Intervals without(const Intervals& intervals, const Intervals& taken)
{
    Intervals left;
    for (Interval rest : intervals) {
        for (auto gap = std::ranges::upper_bound(taken, rest.first, {}, &Interval::end);
             gap != taken.end() && gap->first < rest.end; ++gap) {
            if (rest.first < gap->first)
                left.push_back({rest.first, gap->first});
            rest.first = gap->end;
        }
        if (rest.first < rest.end)
            left.push_back(rest);
    }
    return left;
}

std::uint64_t numbersIn(const Intervals& intervals)
{
    std::uint64_t count = 0;
    for (const Interval interval : intervals)
        count += interval.end - interval.first;
    return count;
}

} // namespace h5loupe::values
