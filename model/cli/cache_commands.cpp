#include "model/base/text.h"
#include "model/cache/export_code.h"
#include "model/cache/measurement_json.h"
#include "model/cache/presets.h"
#include "model/cache/profile.h"
#include "model/cache/trace_guard.h"
#include "model/cache/value_text.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/output_option.h"
#include "model/client/cache_conductor.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

struct CacheOptions {
    cache::Experiment experiment;
    std::string file;
    std::string workload;
    std::string profile;
    std::string preset = "default";
    std::string language;
    OutputOption save;

    cache::Experiment chosenExperiment(double defaultSeconds) const
    {
        cache::Experiment chosen = experiment;
        chosen.file = file;
        chosen.seconds = chosen.seconds > 0 ? chosen.seconds : defaultSeconds;
        chosen.workload.kind = *valueNamed(cache::workloadNames, workload);
        return chosen;
    }
};

Json remarksToJson(const std::vector<cache::Remark>& remarks)
{
    Json list = Json::array();
    for (const cache::Remark& remark : remarks)
        list.push_back({{"field", remark.field}, {"message", remark.message}, {"range", remark.range}});
    return list;
}

/// Calls `use` with the profile's settings if they are valid; else says why on standard error.
Result<ExitStatus> withValidProfile(const std::string& path,
                                    const std::function<Result<ExitStatus>(const cache::Config&)>& use)
{
    const auto profile = cache::loadProfile(path, system::Pipes::Allowed);
    if (!profile)
        return tl::unexpected(profile.error());
    const std::vector<cache::Remark> errors = profile->errors();
    for (const cache::Remark& error : errors)
        printNote(system::inputName(path) + ": " + error.message);
    return errors.empty() ? use(profile->config) : ExitStatus::FoundErrors;
}

Result<ExitStatus> printPreset(const CacheOptions& options, OutputForm form)
{
    const cache::Config& config = std::ranges::find(cache::presets(), options.preset, &cache::Preset::key)->config;
    if (form == OutputForm::Json)
        printJson(cache::configToJson(config));
    else
        fmt::print("{}", cache::profileText(config));
    return ExitStatus::Fine;
}

Result<ExitStatus> validateProfile(const CacheOptions& options, OutputForm form)
{
    const auto profile = cache::loadProfile(options.profile, system::Pipes::Allowed);
    if (!profile)
        return tl::unexpected(profile.error());
    const std::vector<cache::Remark> errors = profile->errors();
    std::vector<cache::Remark> notes = cache::inertSettings(profile->config);
    if (profile->config.opensTraceFile) {
        if (const auto usable = cache::checkTraceName(profile->config.traceFileName); !usable)
            notes.push_back({"trace_file_name", usable.error().message});
    }
    if (form == OutputForm::Json) {
        printJson({{"valid", errors.empty()}, {"errors", remarksToJson(errors)}, {"notes", remarksToJson(notes)}});
    } else {
        for (const cache::Remark& error : errors)
            fmt::print("error: {}\n", error.message);
        for (const cache::Remark& note : notes)
            fmt::print("note: {}\n", note.message);
        fmt::print("{} is {}valid.\n", system::inputName(options.profile), errors.empty() ? "" : "not ");
    }
    return errors.empty() ? ExitStatus::Fine : ExitStatus::FoundErrors;
}

Result<ExitStatus> exportProfile(const CacheOptions& options, OutputForm form)
{
    return withValidProfile(options.profile, [&](const cache::Config& config) {
        const std::string code = cache::exportCode(config, *valueNamed(cache::languageNames, options.language));
        if (form == OutputForm::Json)
            printJson({{"lang", options.language}, {"code", code}});
        else
            fmt::print("{}", code);
        return ExitStatus::Fine;
    });
}

/// Calls `work` with a listener that shows progress on a terminal until it returns.
template <typename Work>
auto withProgress(Work work)
{
    ProgressLine line;
    return work(client::CacheConductor::Listener{[&](const protocol::LabStatus& status) {
        line.show(fmt::format("{} {:.0f}%", status.text, 100 * status.fraction));
    }});
}

void printTrial(const cache::Trial& trial)
{
    Table table({"Measure", "Value"});
    table.addRow({"Time per operation", cache::formatDuration(trial.secondsPerOperation())});
    table.addRow({"Bytes read", formatBytes(trial.bytesRead)});
    table.addRow({"Peak memory", formatBytes(trial.peakMemoryBytes)});
    table.addRow({"Time", cache::formatDuration(trial.seconds)});
    table.addRow({"Operations", formatCount(trial.operations)});
    table.addRow({"Read calls", formatCount(trial.readCalls)});
    table.addRow({"Cache limit", formatBytes(trial.lastState.limitBytes)});
    table.addRow({"Cache contents", formatBytes(trial.lastState.contentBytes)});
    table.addRow({"Hit rate (last epoch)", cache::formatHitRate(trial.lastState.hitRate)});
    table.print();
    if (const std::string caveats = cache::caveatsOf(trial); !caveats.empty())
        fmt::print("\n{}\n", caveats);
}

Result<ExitStatus> runWorkload(const CacheOptions& options, OutputForm form)
{
    const auto measure = [&](const cache::Config& config) -> Result<ExitStatus> {
        const auto trial = withProgress([&](const client::CacheConductor::Listener& listener) {
            return client::CacheConductor().run(options.chosenExperiment(5), config, listener);
        });
        if (!trial)
            return tl::unexpected(trial.error());
        if (form == OutputForm::Json) {
            Json object{{"workload", options.workload}, {"config", cache::configToJson(config)}};
            object.update(cache::toJson(*trial));
            printJson(object);
        } else {
            printTrial(*trial);
        }
        return ExitStatus::Fine;
    };
    return options.profile.empty() ? measure({}) : withValidProfile(options.profile, measure);
}

Json tuningToJson(const client::CacheConductor::Tuning& tuning)
{
    Json trials = Json::array();
    for (const cache::Run& run : tuning.runs) {
        const Json settings{{"name", cache::shortName(run.config)}, {"config", cache::configToJson(run.config)}};
        for (const cache::Trial& trial : run.trials)
            trials.emplace_back(settings).update(cache::toJson(trial, cache::Samples::Without));
        if (!run.error.empty())
            trials.emplace_back(settings)["error"] = run.error;
    }
    const cache::Verdict& verdict = tuning.verdict;
    const cache::Config& chosen = tuning.runs[verdict.chosen].config;
    return {{"keep_default", verdict.keepsDefault()},
            {"name", cache::shortName(chosen)},
            {"speedup", verdict.speedup},
            {"explanation", verdict.explanation},
            {"ceiling_advice", verdict.ceilingAdvice.empty() ? Json() : Json(verdict.ceilingAdvice)},
            {"config", cache::configToJson(chosen)},
            {"trials", std::move(trials)}};
}

void printTuning(const client::CacheConductor::Tuning& tuning)
{
    const cache::Run& chosen = tuning.runs[tuning.verdict.chosen];
    Table table({"", "Settings", ">Time/op", ">Noise", ">Bytes read", ">Peak memory", ">Operations", ">Trials", ""});
    for (const cache::Run& run : tuning.runs) {
        if (run.trials.empty()) {
            table.addRow({"", cache::shortName(run.config), "", "", "", "", "", "0",
                          run.error.empty() ? "no time was left" : run.error});
            continue;
        }
        const cache::Trial& trial = run.typical();
        table.addRow(
            {&run == &chosen ? "*" : "", cache::shortName(run.config),
             cache::formatDuration(trial.secondsPerOperation()),
             run.trials.size() > 1 ? fmt::format("{:.0f}%", 100 * run.noise() / trial.secondsPerOperation()) : "",
             formatBytes(trial.bytesRead), formatBytes(trial.peakMemoryBytes), formatCount(trial.operations),
             formatCount(run.trials.size()), run.error});
    }
    table.print();
    fmt::print("\n{}\n", tuning.verdict.explanation);
    for (const cache::Field* field : cache::differences(chosen.config, {}))
        fmt::print("  {} = {}\n", field->name, cache::valueText(*field, field->valueIn(chosen.config)));
    if (chosen.typical().failedOperations > 0)
        fmt::print("{}\n", cache::caveatsOf(chosen.typical()));
    if (!tuning.verdict.ceilingAdvice.empty())
        fmt::print("{}\n", tuning.verdict.ceilingAdvice);
}

Result<ExitStatus> tuneCache(const CacheOptions& options, OutputForm form)
{
    auto profile = options.save.prepareIfGiven({"a valid cache profile", cache::isProfileFile}, {options.file});
    if (!profile)
        return tl::unexpected(profile.error());
    const auto tuning = withProgress([&](const client::CacheConductor::Listener& listener) {
        return client::CacheConductor().tune(options.chosenExperiment(15), listener);
    });
    if (!tuning)
        return tl::unexpected(tuning.error());
    // Before printing, which may fail or meet a closed pipe.
    const cache::Config& chosen = tuning->runs[tuning->verdict.chosen].config;
    const Result<void> saved = *profile ? (*profile)->save(cache::profileText(chosen)) : Result<void>();
    if (form == OutputForm::Json)
        printJson(tuningToJson(*tuning));
    else
        printTuning(*tuning);
    if (!*profile && form == OutputForm::Table && !tuning->verdict.keepsDefault())
        fmt::print("To get these settings as code, add --save PROFILE, then run: cache export PROFILE --lang python\n");
    return saved.map([] { return ExitStatus::Fine; });
}

std::vector<Parameter> workloadParameters(CacheOptions& options, const char* secondsHelp,
                                          const std::vector<Parameter>& extras)
{
    cache::Workload& workload = options.experiment.workload;
    std::vector<Parameter> parameters{
        {"FILE", "The HDF5 file", &options.file, true},
        {"--workload", "walk: every object and attribute; lookup: objects by name, at random; chunks: chunks at random",
         &options.workload, true, allNamesIn(cache::workloadNames)},
        {"--path", "Limit the workload to this group or dataset", &workload.scope},
        {.name = "--seconds",
         .help = secondsHelp,
         .target = &options.experiment.seconds,
         .range = {{0.01, cache::longestBudgetSeconds}}},
        {.name = "--operations",
         .help = "The most operations in a trial (default: to suit the file)",
         .target = &workload.operations,
         .range = {{1, cache::mostOperations}}},
        {"--seed", "Chooses the random order (default 1)", &workload.seed}};
    parameters.insert(parameters.end(), extras.begin(), extras.end());
    return parameters;
}

} // namespace

std::vector<Command> cacheCommands()
{
    const auto options = std::make_shared<CacheOptions>();
    const auto calling = [options](Result<ExitStatus> (*command)(const CacheOptions&, OutputForm)) {
        return [options, command](OutputForm form) { return command(*options, form); };
    };
    const Parameter profile{"PROFILE", "A JSON file of cache settings; - for standard input", &options->profile, true};
    Parameter preset{"--preset", "Print a preset instead", &options->preset};
    for (const cache::Preset& each : cache::presets()) {
        preset.choices.emplace_back(each.key);
        preset.help += fmt::format("\n{}: {}", each.key, each.purpose);
    }
    return {{"cache defaults",
             "Print libhdf5's default settings as a profile",
             "h5loupe-cli cache defaults > profile.json",
             {preset},
             calling(printPreset)},
            {"cache validate",
             "List every rule that a profile breaks",
             "h5loupe-cli cache validate profile.json",
             {profile},
             calling(validateProfile)},
            {"cache export",
             "Print code that applies a profile",
             "h5loupe-cli cache export profile.json --lang python",
             {profile, {"--lang", "The language", &options->language, true, allNamesIn(cache::languageNames)}},
             calling(exportProfile)},
            {"cache run", "Measure one set of settings on a file",
             "h5loupe-cli cache run run.h5 --workload chunks --path /entry/data --config profile.json",
             workloadParameters(
                 *options, "The time budget (default 5)",
                 {{"--config", "A profile, or - for standard input (default: libhdf5's settings)", &options->profile}}),
             calling(runWorkload)},
            {"cache tune", "Find the least memory that gives the best speed",
             "h5loupe-cli cache tune run.h5 --workload lookup --save profile.json",
             workloadParameters(*options, "The time budget for the whole search (default 15)",
                                {{"--save", "Save the recommended settings as this profile", &options->save.path},
                                 options->save.forceParameter()}),
             calling(tuneCache)}};
}

} // namespace h5loupe::cli
