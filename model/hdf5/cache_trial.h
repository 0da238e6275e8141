#pragma once

#include "model/protocol/messages.h"

namespace h5loupe::hdf5
{

/// Runs a workload through libhdf5. Call it once in a fresh process, as peak memory is the process's.
/// `onProgress` gets the new samples, perhaps none, about ten times a second. Throws if no operation succeeds.
cache::Trial runTrial(const protocol::TrialRequest& order,
                      const std::function<void(const std::vector<cache::Sample>&)>& onProgress);

} // namespace h5loupe::hdf5
