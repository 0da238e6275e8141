#include "model/cache/messages.h"

#include "model/cache/profile.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cache
{
namespace
{

Json withState(Json object, const CacheState& state)
{
    object["hit_rate"] = state.hitRate;
    object["cache_limit_bytes"] = state.limitBytes;
    object["cache_bytes"] = state.contentBytes;
    object["cache_entries"] = state.entries;
    return object;
}

CacheState stateFromJson(const Json& object)
{
    return {object.at("cache_limit_bytes"), object.at("cache_bytes"), object.at("cache_entries"),
            object.at("hit_rate")};
}

} // namespace

Json toJson(const Experiment& experiment)
{
    return {{"file", bytesToJson(experiment.file.string())},   {"workload", static_cast<int>(experiment.workload.kind)},
            {"scope", bytesToJson(experiment.workload.scope)}, {"seed", experiment.workload.seed},
            {"operations", experiment.workload.operations},    {"seconds", experiment.seconds}};
}

Experiment experimentFromJson(const Json& object)
{
    return {bytesFromJson(object.at("file")),
            {static_cast<WorkloadKind>(object.at("workload").get<int>()), bytesFromJson(object.at("scope")),
             object.at("seed"), object.at("operations")},
            object.at("seconds")};
}

Json toJson(const std::vector<Sample>& samples)
{
    Json list = Json::array();
    for (const Sample& sample : samples)
        list.push_back(withState({{"seconds", sample.seconds}}, sample.state));
    return list;
}

std::vector<Sample> samplesFromJson(const Json& list)
{
    std::vector<Sample> samples;
    for (const Json& sample : list)
        samples.push_back({sample.at("seconds"), stateFromJson(sample)});
    return samples;
}

Json toJson(const Trial& trial, Samples samples)
{
    Json object = withState({{"seconds", trial.seconds},
                             {"operations", trial.operations},
                             {"seconds_per_operation", trial.secondsPerOperation()},
                             {"bytes_read", trial.bytesRead},
                             {"read_calls", trial.readCalls},
                             {"peak_memory_bytes", trial.peakMemoryBytes}},
                            trial.lastState);
    object["ran_out_of_time"] = trial.ranOutOfTime;
    object["failed_operations"] = trial.failedOperations;
    object["first_failure"] = trial.firstFailure;
    if (samples == Samples::With)
        object["samples"] = toJson(trial.samples);
    return object;
}

Trial trialFromJson(const Json& object)
{
    return {.seconds = object.at("seconds"),
            .operations = object.at("operations"),
            .failedOperations = object.at("failed_operations"),
            .firstFailure = object.at("first_failure"),
            .ranOutOfTime = object.at("ran_out_of_time"),
            .bytesRead = object.at("bytes_read"),
            .readCalls = object.at("read_calls"),
            .peakMemoryBytes = object.at("peak_memory_bytes"),
            .lastState = stateFromJson(object),
            .samples = samplesFromJson(object.value("samples", Json::array()))};
}

Json toJson(const Run& run)
{
    Json trials = Json::array();
    // Only the typical trial is ever drawn.
    for (const Trial& trial : run.trials)
        trials.push_back(toJson(trial, &trial == &run.typical() ? Samples::With : Samples::Without));
    return {{"config", configToJson(run.config)}, {"trials", std::move(trials)}, {"error", run.error}};
}

Run runFromJson(const Json& object)
{
    Run run{.config = configFromJson(object.at("config")), .error = object.at("error")};
    for (const Json& trial : object.at("trials"))
        run.trials.push_back(trialFromJson(trial));
    return run;
}

Json toJson(const ReadBack& readBack)
{
    return withState({{"config", configToJson(readBack.config)}}, readBack.state);
}

ReadBack readBackFromJson(const Json& object)
{
    return {configFromJson(object.at("config")), stateFromJson(object)};
}

Json toJson(const Verdict& verdict)
{
    return {{"chosen", verdict.chosen},
            {"speedup", verdict.speedup},
            {"explanation", verdict.explanation},
            {"ceiling_advice", verdict.ceilingAdvice}};
}

Verdict verdictFromJson(const Json& object)
{
    return {object.at("chosen"), object.at("speedup"), object.at("explanation"), object.at("ceiling_advice")};
}

} // namespace h5loupe::cache
