#pragma once

// The JSON of the measurements that the worker's messages and `cache run --json` share.

#include "model/base/json_field.h"
#include "model/cache/measurement.h"

namespace h5loupe::cache
{

enum class Samples { Without, With };

Json toJson(const CacheState& state);
Json toJson(const std::vector<Sample>& samples);
Json toJson(const Trial& trial, Samples samples = Samples::With);

CacheState stateFrom(const JsonField& field);
std::vector<Sample> samplesFrom(const JsonField& list);
Trial trialFrom(const JsonField& field);

} // namespace h5loupe::cache
