#include "model/cache/measurement.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace h5loupe::cache
{
namespace
{

std::vector<const Trial*> fastestFirst(const std::vector<Trial>& trials)
{
    std::vector<const Trial*> sorted(trials.size());
    std::ranges::transform(trials, sorted.begin(), [](const Trial& trial) { return &trial; });
    std::ranges::sort(sorted, {}, &Trial::secondsPerOperation);
    return sorted;
}

} // namespace

const Trial& Run::typical() const
{
    return *fastestFirst(trials).at((trials.size() - 1) / 2);
}

double Run::noise() const
{
    const std::vector<const Trial*> sorted = fastestFirst(trials);
    const std::size_t leftOut = sorted.size() >= 5 ? 1 : 0;
    return (sorted.at(sorted.size() - 1 - leftOut)->secondsPerOperation() - sorted[leftOut]->secondsPerOperation()) / 2;
}

std::string formatDuration(double seconds)
{
    constexpr std::array units{"s", "ms", "µs", "ns"};
    std::size_t unit = 0;
    for (; seconds > 0 && seconds < 0.9995 && unit + 1 < units.size(); ++unit)
        seconds *= 1000;
    return seconds >= 100 ? fmt::format("{:.0f} {}", seconds, units[unit])
                          : fmt::format("{:.3g} {}", seconds, units[unit]);
}

std::string formatHitRate(double rate)
{
    return fmt::format("{:.1f}%", 100 * rate);
}

std::string caveatsOf(const Trial& trial)
{
    std::string text;
    if (trial.ranOutOfTime)
        text = fmt::format("The time ran out after {}.", countOf(trial.operations, "operation"));
    if (trial.failedOperations > 0)
        text += fmt::format("{}{} failed. The first: {}", text.empty() ? "" : " ",
                            countOf(trial.failedOperations, "operation"), trial.firstFailure);
    return text;
}

} // namespace h5loupe::cache
