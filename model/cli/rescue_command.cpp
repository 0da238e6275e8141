#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/cure_run.h"
#include "model/cli/output.h"
#include "model/copy/report_json.h"
#include "model/protocol/memory_budget.h"
#include "model/rescue/report_json.h"
#include "model/rescue/survey.h"
#include "model/rescue/wishes.h"
#include "model/source/url.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

namespace
{

struct RescueOptions {
    std::string file;
    std::string copy;
    std::string like;
    std::string type;
    std::string chunk;
    std::string memory;
    bool isDryRun = false;

    Result<diagnosis::Rescue> action() const
    {
        if (copy.empty() && !isDryRun)
            return fail("Name the copy, or give --dry-run for the report alone.");
        return rescue::withStatedChunks({file, copy, like}, type, chunk);
    }
};

/// It needs no libhdf5, and so no worker.
Result<copy::Report> rehearse(const diagnosis::Rescue& rescue, std::uint64_t memoryBytes)
{
    ProgressLine line;
    return rescue::Survey::make(rescue, {memoryBytes},
                                [&](double fraction) { line.show(fmt::format("Searching: {:.0f}%", 100 * fraction)); })
        .map([](const auto& survey) { return copy::Report{.rescued = survey->report()}; });
}

Result<ExitStatus> runRescue(const RescueOptions& options, OutputForm form)
{
    const auto report = options.action().and_then([&](const diagnosis::Rescue& rescue) {
        return protocol::parseMemory(options.memory).and_then([&](std::uint64_t memory) {
            return options.isDryRun ? rehearse(rescue, memory) : runCure(rescue, memory);
        });
    });
    if (!report)
        return tl::unexpected(report.error());
    const rescue::Report& rescued = *report->rescued;
    if (form == OutputForm::Json) {
        Json keys{{"file", source::shownName(options.file)},
                  {"copy", options.isDryRun ? Json() : Json(options.copy)},
                  {"summary", summaryOf(rescued)},
                  {"unexplained_bytes", rescued.unexplainedBytes},
                  {"notes", rescued.notes},
                  {"proof", options.isDryRun ? Json() : Json(report->proof)}};
        for (const std::string& note : report->notes)
            keys["notes"].push_back(note);
        printJsonList(
            "objects", rescued.objects.size(), [&](std::size_t position) { return outcomeToJson(rescued, position); },
            &keys);
    } else {
        fmt::print("{}\n{}\n", reportText(rescued),
                   options.isDryRun ? "Nothing was written."
                                    : fmt::format("Saved {}. {}", printable(options.copy), report->proof));
        for (const std::string& note : report->notes)
            fmt::print("{}\n", note);
    }
    return rescued.isComplete() ? ExitStatus::Fine : ExitStatus::FoundErrors;
}

} // namespace

Command rescueCommand()
{
    const auto options = std::make_shared<RescueOptions>();
    return {"rescue",
            "Save all that can be read of a broken file as a sound one",
            "h5loupe-cli rescue killed.h5 saved.h5 --like yesterday.h5",
            {{"FILE", "The broken file", &options->file, true},
             {"OUT", "The copy; it must not exist", &options->copy},
             {"--like", "A finished file of the same program, which tells what chunks to look for", &options->like},
             {"--type", "The type of the chunks to look for, such as uint16 or >f4", &options->type},
             {"--chunk", "Their shape, such as 1x512x512", &options->chunk},
             {"--dry-run", "Report, and write nothing", &options->isDryRun},
             memoryParameter(options->memory)},
            [options](OutputForm form) { return runRescue(*options, form); }};
}

} // namespace h5loupe::cli
