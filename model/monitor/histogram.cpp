#include "model/monitor/histogram.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace h5loupe::monitor
{

std::uint64_t Histogram::total(std::size_t slot) const
{
    return std::accumulate(counts[slot].begin(), counts[slot].end(), std::uint64_t{0}, format::cappedSum);
}

std::uint64_t Histogram::total() const
{
    std::uint64_t sum = 0;
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        sum = format::cappedSum(sum, total(slot));
    return sum;
}

Histogram& Histogram::operator+=(const Histogram& other)
{
    bins = std::max(bins, other.bins);
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        for (std::size_t bin = 0; bin < other.bins; ++bin)
            counts[slot][bin] += other.counts[slot][bin];
    }
    return *this;
}

std::size_t binOf(std::uint64_t retries)
{
    std::size_t bin = 0;
    for (; retries >= 10 && bin + 1 < mostBins; retries /= 10)
        ++bin;
    return bin;
}

std::size_t binsFor(unsigned attempts)
{
    return attempts > 1 ? binOf(attempts - 1) + 1 : 0;
}

std::string binLabel(std::size_t bin)
{
    return '1' + std::string(bin, '0') + '-' + std::string(bin + 1, '9');
}

Seconds longestStall(unsigned attempts)
{
    // Linux lets each sleep, however short, run over by 50 µs.
    constexpr double timerSlack = 50e-6;
    return Seconds(std::exp2(attempts) * 1e-9 + attempts * timerSlack);
}

std::size_t stallBinOf(Seconds stall)
{
    static constexpr std::array<double, stallBinCount - 1> edges{1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1};
    return static_cast<std::size_t>(std::ranges::upper_bound(edges, stall.count()) - edges.begin());
}

std::string_view stallBinLabel(std::size_t bin)
{
    static constexpr std::array<std::string_view, stallBinCount> labels{
        "under 0.1 ms", "0.1-0.3 ms", "0.3-1 ms",  "1-3 ms",  "3-10 ms",
        "10-30 ms",     "30-100 ms",  "0.1-0.3 s", "0.3-1 s", "1 s or more"};
    return labels[bin];
}

std::string formatDuration(Seconds duration)
{
    const double seconds = duration.count();
    if (seconds == 0)
        return "0 s";
    if (seconds < 0.99e-4)
        return fmt::format("{:.0f} µs", seconds * 1e6);
    if (seconds < 0.099)
        return fmt::format("{:.2g} ms", seconds * 1e3);
    if (seconds < 99)
        return fmt::format("{:.2g} s", seconds);
    const auto whole = static_cast<std::uint64_t>(seconds);
    if (whole < 3600)
        return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

} // namespace h5loupe::monitor
