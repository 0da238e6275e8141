#pragma once

// The cache lab's values as JSON, for the worker's channel and for --json. Reading throws on anything unexpected.

#include "model/base/json.h"
#include "model/cache/verdict.h"

namespace h5loupe::cache
{

/// A workload on a file, within a time budget.
struct Experiment {
    std::filesystem::path file;
    Workload workload;
    double seconds = 0;
};

enum class Samples { Without, With };

Json toJson(const Experiment& experiment);
Json toJson(const std::vector<Sample>& samples);
Json toJson(const Trial& trial, Samples samples = Samples::With);
Json toJson(const Run& run);
Json toJson(const ReadBack& readBack);
Json toJson(const Verdict& verdict);

Experiment experimentFromJson(const Json& object);
std::vector<Sample> samplesFromJson(const Json& list);
Trial trialFromJson(const Json& object);
Run runFromJson(const Json& object);
ReadBack readBackFromJson(const Json& object);
Verdict verdictFromJson(const Json& object);

} // namespace h5loupe::cache
