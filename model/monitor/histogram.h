#pragma once

#include "model/monitor/slots.h"

#include <chrono>

namespace h5loupe::monitor
{

using Seconds = std::chrono::duration<double>;

/// As many as 32-bit attempts can need.
inline constexpr std::size_t mostBins = 10;

/// Loads by slot and by the retries each needed: bin i holds 10^i to 10^(i+1) - 1 retries.
struct Histogram {
    std::size_t bins = 0;
    std::array<std::array<std::uint64_t, mostBins>, slotCount> counts{};

    std::uint64_t total(std::size_t slot) const;
    std::uint64_t total() const;

    Histogram& operator+=(const Histogram& other);
    bool operator==(const Histogram&) const = default;
};

/// `retries` is at least 1.
std::size_t binOf(std::uint64_t retries);

/// libhdf5's nbins for that many attempts.
std::size_t binsFor(unsigned attempts);

/// "1-9", "10-99".
std::string binLabel(std::size_t bin);

/// How long one bad block can hold a reader: libhdf5's pause starts at 1 ns and doubles with each attempt.
Seconds longestStall(unsigned attempts);

/// Stalls are counted in half decades, from under 0.1 ms to 1 s and more.
inline constexpr std::size_t stallBinCount = 10;
std::size_t stallBinOf(Seconds stall);
std::string_view stallBinLabel(std::size_t bin);

/// "64 µs", "7.3 ms", "0.13 s", "40 s", "2 h 05 min".
std::string formatDuration(Seconds duration);

} // namespace h5loupe::monitor
