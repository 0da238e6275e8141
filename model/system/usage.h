#pragma once

#include "model/base/result.h"

#include <cstdint>

namespace h5loupe::system
{

struct ReadTotals {
    std::uint64_t bytes = 0;
    std::uint64_t calls = 0;
};

/// All that this process has read, from disk or from the system's cache. Asking does not add to it.
Result<ReadTotals> ownReadTotals();

/// The largest resident size of this program so far. Nothing of the parent's counts, as it would with getrusage.
Result<std::uint64_t> ownPeakMemory();

} // namespace h5loupe::system
