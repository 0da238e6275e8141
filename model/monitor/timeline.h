#pragma once

#include "model/monitor/histogram.h"

#include <map>
#include <vector>

namespace h5loupe::monitor
{

/// The sums over a stretch of a recording.
struct Period {
    Seconds start{};
    Seconds end{};
    /// Less than end - start where it spans a pause.
    Seconds watched{};
    std::uint64_t polls = 0;
    std::uint64_t retried = 0;
    std::uint64_t failed = 0;
    /// At its end.
    std::uint64_t fileBytes = 0;
    std::uint64_t storedEnd = 0;
    /// By position in Recording::datasets.
    std::map<std::size_t, std::uint64_t> rowsAdded;

    double perSecond(std::uint64_t count) const;
    /// Of one dataset, or of all.
    std::uint64_t rows(std::optional<std::size_t> dataset = {}) const;

    void absorb(const Period& next);
    bool operator==(const Period&) const = default;
};

using Timeline = std::vector<Period>;

inline constexpr Seconds shortestPeriod{0.5};
inline constexpr std::size_t mostPeriods = 600;

/// Past mostPeriods, neighbours are merged so that a period's length grows with its age. Sums stay exact.
void extend(Timeline& timeline, const Period& latest);

/// The sum of the last periods that together cover `span`.
Period recentPart(const Timeline& timeline, Seconds span = Seconds(2));

} // namespace h5loupe::monitor
