#pragma once

#include "model/cache/step_file.h"
#include "model/cache/workload.h"
#include "model/scan/scan.h"

namespace h5loupe::cache
{

/// A workload's steps, listed by our own reader so that listing them does not warm libhdf5's cache.
struct Plan {
    system::UnnamedFile file;
    StepSource source;
    Demand demand;
};

/// Fails if the scope is missing or the workload has nothing to do. `onProgress` is called often.
Result<Plan> makePlan(const format::File& file, const scan::Scan& scan, const Workload& workload,
                      const std::function<void()>& onProgress);

} // namespace h5loupe::cache
