#include "model/monitor/timeline.h"

namespace h5loupe::monitor
{

double Period::perSecond(std::uint64_t count) const
{
    // The first instants of a watch must not turn one event into a spike.
    return static_cast<double>(count) / std::max(watched, shortestPeriod).count();
}

std::uint64_t Period::rows(std::optional<std::size_t> dataset) const
{
    if (dataset)
        return rowsAdded.contains(*dataset) ? rowsAdded.at(*dataset) : 0;
    std::uint64_t sum = 0;
    for (const auto& [position, added] : rowsAdded)
        sum = format::cappedSum(sum, added);
    return sum;
}

void Period::absorb(const Period& next)
{
    end = next.end;
    watched += next.watched;
    polls += next.polls;
    retried += next.retried;
    failed += next.failed;
    fileBytes = next.fileBytes;
    storedEnd = next.storedEnd;
    for (const auto& [dataset, added] : next.rowsAdded)
        rowsAdded[dataset] += added;
}

void extend(Timeline& timeline, const Period& latest)
{
    if (!timeline.empty() && timeline.back().watched < shortestPeriod) {
        timeline.back().absorb(latest);
        return;
    }
    timeline.push_back(latest);
    if (timeline.size() <= mostPeriods)
        return;
    const auto coarseness = [&](std::size_t first) {
        return (timeline[first + 1].end - timeline[first].start) / (latest.end - timeline[first].start);
    };
    std::size_t finest = 0;
    for (std::size_t first = 1; first + 1 < timeline.size(); ++first) {
        if (coarseness(first) < coarseness(finest))
            finest = first;
    }
    timeline[finest].absorb(timeline[finest + 1]);
    timeline.erase(timeline.begin() + static_cast<std::ptrdiff_t>(finest) + 1);
}

Period recentPart(const Timeline& timeline, Seconds span)
{
    auto first = timeline.end();
    for (Seconds covered{}; first != timeline.begin() && covered < span; covered += first->watched)
        --first;
    Period sum;
    for (; first != timeline.end(); ++first)
        sum.absorb(*first);
    return sum;
}

} // namespace h5loupe::monitor
