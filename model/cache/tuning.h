#pragma once

#include "model/base/result.h"
#include "model/cache/measurement.h"
#include "model/cache/workload.h"

#include <functional>

namespace h5loupe::cache
{

/// A trial ends at whichever it reaches first, but not before a few operations.
struct TrialBudget {
    std::uint64_t operations = mostOperations;
    double seconds = 0;
};

struct TuningHooks {
    std::function<Result<Trial>(const Config&, const TrialBudget&)> runTrial;
    std::function<double()> secondsLeft;
    /// After each trial, with the position of its run.
    std::function<void(std::size_t, const Run&)> onRunChanged;
};

/// Sizes and resizing policies worth trying, the default first and then the most promising.
std::vector<Config> candidatesFor(const Demand& demand);

/// Tries the candidates on equal work, and repeats those that could win. Fails if either of the first two cannot be
/// run.
Result<std::vector<Run>> tune(const Demand& demand, const TuningHooks& hooks);

} // namespace h5loupe::cache
