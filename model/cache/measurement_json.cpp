#include "model/cache/measurement_json.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cache
{

Json toJson(const CacheState& state)
{
    return {{"hit_rate", state.hitRate},
            {"cache_limit_bytes", state.limitBytes},
            {"cache_bytes", state.contentBytes},
            {"cache_entries", state.entries}};
}

Json toJson(const std::vector<Sample>& samples)
{
    Json list = Json::array();
    for (const Sample& sample : samples) {
        list.push_back({{"seconds", sample.seconds}});
        list.back().update(toJson(sample.state));
    }
    return list;
}

Json toJson(const Trial& trial, Samples samples)
{
    Json object{{"seconds", trial.seconds},
                {"operations", trial.operations},
                {"seconds_per_operation", trial.secondsPerOperation()},
                {"bytes_read", trial.bytesRead},
                {"read_calls", trial.readCalls},
                {"peak_memory_bytes", trial.peakMemoryBytes}};
    object.update(toJson(trial.lastState));
    object["ran_out_of_time"] = trial.ranOutOfTime;
    object["failed_operations"] = trial.failedOperations;
    object["first_failure"] = trial.firstFailure;
    if (samples == Samples::With)
        object["samples"] = toJson(trial.samples);
    return object;
}

CacheState stateFrom(const JsonField& field)
{
    return {field["cache_limit_bytes"].count(), field["cache_bytes"].count(), field["cache_entries"].count(),
            field["hit_rate"].number()};
}

std::vector<Sample> samplesFrom(const JsonField& list)
{
    return list.list([](const JsonField& sample) { return Sample{sample["seconds"].number(), stateFrom(sample)}; });
}

Trial trialFrom(const JsonField& field)
{
    return {.seconds = field["seconds"].number(),
            .operations = field["operations"].count(),
            .failedOperations = field["failed_operations"].count(),
            .firstFailure = field["first_failure"].bytes(),
            .ranOutOfTime = field["ran_out_of_time"].flag(),
            .bytesRead = field["bytes_read"].count(),
            .readCalls = field["read_calls"].count(),
            .peakMemoryBytes = field["peak_memory_bytes"].count(),
            .lastState = stateFrom(field),
            .samples = field["samples"].isNull() ? std::vector<Sample>() : samplesFrom(field["samples"])};
}

} // namespace h5loupe::cache
