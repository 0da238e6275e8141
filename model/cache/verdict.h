#pragma once

#include "model/cache/measurement.h"
#include "model/cache/workload.h"

#include <filesystem>

namespace h5loupe::cache
{

/// Noise cannot be judged from fewer trials.
inline constexpr std::size_t fewestTrials = 3;

struct Verdict {
    /// A position among the runs, where 0 is the default.
    std::size_t chosen = 0;
    /// The default's time per operation over the chosen run's.
    double speedup = 1;
    /// Printable sentences.
    std::string explanation;
    /// Says how to rewrite the file if no allowed cache holds what the workload needs; else empty.
    std::string ceilingAdvice;

    bool keepsDefault() const { return chosen == 0; }
};

/// Whether `left` is faster by more than the noise of both and by a tenth, and also reads less. A cache can only
/// help by saving reads, and their count does not depend on what else the machine is doing.
bool outruns(const Run& left, const Run& right);

/// Of the runs with at least `trialsNeeded` trials that outrun the default and that no other such run outruns,
/// the one with the least peak memory; the default if there is none.
std::size_t chooseRun(const std::vector<Run>& runs, std::size_t trialsNeeded);

/// For what tune() returned: the default with a trial, then at least one other run.
Verdict judge(const std::vector<Run>& runs, const Demand& demand, const std::filesystem::path& file);

} // namespace h5loupe::cache
