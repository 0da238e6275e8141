#pragma once

#include "model/cache/step_file.h"
#include "model/cache/tuning.h"

namespace h5loupe::hdf5
{

struct TrialOrder {
    std::filesystem::path file;
    cache::WorkloadKind kind = cache::WorkloadKind::Walk;
    cache::StepSource steps;
    cache::Config config;
    cache::TrialBudget budget;
};

/// Runs a workload through libhdf5. Call it once in a fresh process, as peak memory is the process's.
/// `onProgress` gets the new samples, perhaps none, about ten times a second. Throws if no operation succeeds.
cache::Trial runTrial(const TrialOrder& order,
                      const std::function<void(const std::vector<cache::Sample>&)>& onProgress);

} // namespace h5loupe::hdf5
