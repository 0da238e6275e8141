#include "model/base/text.h"
#include "model/cache/profile.h"
#include "model/chunking/repack_remedy.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/output_option.h"
#include "model/cli/places.h"
#include "model/cli/watch_report.h"
#include "model/diagnosis/shell_line.h"
#include "model/monitor/sample_json.h"
#include "model/trace/wording.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

namespace
{

struct ReadsOptions {
    std::string trace;
    std::string earlier;
    OutputOption save;
};

Json tallyToJson(Json object, const trace::Tally& tally)
{
    object.update({{"reads", tally.reads}, {"bytes", tally.bytes}, {"distinct_bytes", tally.distinctBytes}});
    return object;
}

std::optional<std::string> repackLineOf(const trace::FileReads& file, const trace::Finding& finding)
{
    const auto* misfit = std::get_if<trace::ChunksMisfit>(&finding.cause);
    return misfit != nullptr && finding.path ? diagnosis::shellLineOf(chunking::repackTo(
                                                   file.path, {.path = finding.path}, misfit->plan.proposed.chunk))
                                             : std::nullopt;
}

Json readFindingToJson(const trace::Report& report, const trace::FileReads& file, const trace::Finding& finding)
{
    const auto command = repackLineOf(file, finding);
    Json json{{"severity", "advice"},
              {"code", codeOf(finding)},
              {"message", messageOf(finding)},
              {"remedy", adviceOf(finding) + (command ? ' ' + *command : "")}};
    if (command)
        json["command"] = *command;
    if (finding.path)
        json["object"] = *finding.path;
    if (finding.object.isDefined())
        json["object_address"] = finding.object.value;
    if (finding.needsSettings())
        json["config"] = cache::configToJson(*report.advised);
    return json;
}

Json objectReadsToJson(const trace::ObjectReads& object)
{
    Json json = tallyToJson({{"path", pathToJson(object.path)}, {"address", object.address.value}}, object.tally);
    json["chunk_reads"] = object.chunked ? object.chunked->loads : 0;
    json["chunks_read"] = object.chunked ? object.chunked->chunks.size() : 0;
    for (std::size_t place = 0; object.chunked && place < object.chunked->selections.size(); ++place) {
        const chunking::WeightedRead& read = object.chunked->selections[place];
        json["selections"].push_back(
            {{"selection", chunking::selectionText(read.selection, object.chunked->tiling.shape)},
             {"weight", read.weight}});
    }
    return json;
}

Json fileReadsToJson(const trace::Report& report, const trace::FileReads& file)
{
    Json json = tallyToJson({{"file", file.path.string()}}, file.total);
    json.update({{"openings", file.openings},
                 {"processes", file.processes},
                 {"note", file.standing == trace::FileReads::Standing::Unchanged ? Json() : Json(caveatOf(file))},
                 {"kinds", Json::object()},
                 {"objects", Json::array()},
                 {"observed", monitor::kindsToJson(file.retries.observed)},
                 {"failed_reads", file.retries.failedReads()},
                 {"findings", Json::array()}});
    for (const auto& [kind, tally] : file.kinds)
        json["kinds"][std::string(infoOf(kind).id)] = tallyToJson(Json::object(), tally);
    Json& objects = json["objects"];
    for (const trace::ObjectReads& object : file.objects)
        objects.push_back(objectReadsToJson(object));
    for (const trace::Finding& finding : file.findings)
        json["findings"].push_back(readFindingToJson(report, file, finding));
    return json;
}

Json runToJson(const trace::Report& report)
{
    const trace::RunFacts& run = report.run;
    const auto ifEnded = [&](trace::Outcome outcome) {
        return run.ending.outcome == outcome ? Json(run.ending.number) : Json();
    };
    Json json = tallyToJson({{"program", run.launch.command},
                             {"seconds", monitor::toJson(run.duration)},
                             {"exit_status", ifEnded(trace::Outcome::Exited)},
                             {"signal", ifEnded(trace::Outcome::Killed)},
                             {"config", run.launch.config ? cache::configToJson(*run.launch.config) : Json()},
                             {"injected", run.wantsInjection && run.injectedProcesses > 0 && !run.hasMissedInjection()},
                             {"notes", caveatsOf(run)}},
                            report.total());
    json["chunk_reads"] = report.chunkLoads();
    return json;
}

std::vector<std::string> tallyCells(std::string name, const trace::Tally& tally)
{
    return {std::move(name), formatCount(tally.reads), formatBytes(tally.bytes), formatBytes(tally.distinctBytes)};
}

void printObjectReads(const trace::FileReads& file)
{
    constexpr std::size_t mostRows = 20;
    Table table({"Object", ">Reads", ">Bytes", ">Distinct", ">Chunk reads", ">Chunks"});
    for (const trace::ObjectReads& object : std::span(file.objects).first(std::min(file.objects.size(), mostRows))) {
        std::vector<std::string> cells = tallyCells(object.path.value_or(toText(object.address)), object.tally);
        cells.push_back(object.chunked ? formatCount(object.chunked->loads) : "");
        cells.push_back(object.chunked ? formatCount(object.chunked->chunks.size()) : "");
        table.addRow(std::move(cells));
    }
    table.print();
    if (file.objects.size() > mostRows)
        fmt::print("and {} more, which --json lists\n", formatCount(file.objects.size() - mostRows));
    fmt::print("\n");
}

void printFileReads(const trace::FileReads& file)
{
    fmt::print("\n{}: {}, {} of which {} distinct; opened {}\n", printable(file.path.string()),
               countOf(file.total.reads, "read"), formatBytes(file.total.bytes), formatBytes(file.total.distinctBytes),
               countOf(file.openings, "time"));
    if (const std::string caveat = caveatOf(file); !caveat.empty())
        fmt::print("{}\n", caveat);
    fmt::print("\n");
    if (!file.objects.empty())
        printObjectReads(file);
    Table kinds({"Structure", ">Reads", ">Bytes", ">Distinct"});
    for (const auto& [kind, tally] : file.kinds)
        kinds.addRow(tallyCells(std::string(infoOf(kind).name), tally));
    kinds.print();
    fmt::print("\n");
    printObserved(file.retries, "Retried by the program");
    for (const trace::Finding& finding : file.findings) {
        fmt::print("advice {}: {}\n  {}\n", codeOf(finding), messageOf(finding), adviceOf(finding));
        if (const auto command = repackLineOf(file, finding))
            fmt::print("  {}\n", *command);
    }
    if (file.findings.empty() && file.standing != trace::FileReads::Standing::Unreadable)
        fmt::print("No advice: little was read again or in vain.\n");
}

void printReads(const ReadsOptions& options, const trace::Report& report, const trace::Report* earlier)
{
    fmt::print("Command: {}\n\n", report.run.launch.command);
    Table table(earlier != nullptr ? std::vector<std::string>{"Measure", "Before", "This run", "Change"}
                                   : std::vector<std::string>{"Measure", "This run"});
    for (const trace::Measure& measure : measuresOf(report, earlier)) {
        if (earlier != nullptr)
            table.addRow({measure.name, measure.before, measure.after, measure.change});
        else
            table.addRow({measure.name, measure.after});
    }
    table.print();
    for (const std::string& caveat : caveatsOf(report.run))
        fmt::print("\n{}\n", caveat);
    std::ranges::for_each(report.files, printFileReads);
    if (report.advised) {
        const std::string profile = options.save.path.empty() ? "PROFILE" : shellQuoted(options.save.path);
        fmt::print("\nTo try the advised settings on the unchanged program, {}run:\n"
                   "  h5loupe-cli trace -o NEW_TRACE --config {} -- COMMAND\n"
                   "  h5loupe-cli reads NEW_TRACE --before {}\n",
                   options.save.path.empty() ? "add --save PROFILE, then " : "", profile, shellQuoted(options.trace));
    }
}

Result<ExitStatus> runReads(const ReadsOptions& options, OutputForm form)
{
    auto profile =
        options.save.prepareIfGiven({"a valid cache profile", cache::isProfileFile}, {options.trace, options.earlier});
    if (!profile)
        return tl::unexpected(profile.error());
    const auto report = trace::explainTrace(options.trace);
    if (!report)
        return tl::unexpected(report.error());
    std::optional<trace::Report> earlier;
    if (!options.earlier.empty()) {
        auto other = trace::explainTrace(options.earlier);
        if (!other)
            return tl::unexpected(other.error());
        earlier = std::move(*other);
    }
    // With no advice, the run's own settings are the ones to keep.
    const cache::Config advised = report->advised.value_or(report->run.launch.config.value_or(cache::Config()));
    const Result<void> saved = *profile ? (*profile)->save(cache::profileText(advised)) : Result<void>();

    if (form == OutputForm::Json) {
        Json more = runToJson(*report);
        if (earlier)
            more["before"] = runToJson(*earlier);
        printJsonList(
            "files", report->files.size(),
            [&](std::size_t place) { return fileReadsToJson(*report, report->files[place]); }, &more);
    } else {
        printReads(options, *report, earlier ? &*earlier : nullptr);
    }
    return saved.map([] { return ExitStatus::Fine; });
}

} // namespace

Command readsCommand()
{
    const auto options = std::make_shared<ReadsOptions>();
    return {"reads",
            "Explain a trace: what was read, what was wasted, and what cures it",
            "h5loupe-cli reads run.trace --save profile.json",
            {{"TRACE", "What the trace command wrote", &options->trace, true},
             {"--before", "An earlier trace, to show beside this one", &options->earlier},
             {"--save", "Save the advised settings as this profile", &options->save.path},
             options->save.forceParameter()},
            [options](OutputForm form) { return runReads(*options, form); }};
}

} // namespace h5loupe::cli
