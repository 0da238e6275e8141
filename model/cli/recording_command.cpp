#include "model/cli/commands.h"
#include "model/cli/watch_report.h"
#include "model/monitor/recording_csv.h"
#include "model/monitor/recording_file.h"

#include <fmt/format.h>

namespace h5loupe::cli
{
namespace
{

struct RecordingOptions {
    std::string file;
    std::string csv;
};

Result<ExitStatus> runRecording(const RecordingOptions& options, OutputForm form)
{
    if (!options.csv.empty() && form == OutputForm::Json)
        return fail("Give either --csv or --json.");
    return monitor::loadRecording(options.file, system::Pipes::Allowed).map([&](const monitor::Recording& recording) {
        if (const auto table = valueNamed(monitor::csvTableNames, options.csv))
            fmt::print("{}", toCsv(recording, *table));
        else
            printRecording(recording, form);
        return ExitStatus::Fine;
    });
}

} // namespace

Command recordingCommand()
{
    const auto options = std::make_shared<RecordingOptions>();
    return {"recording",
            "Print the totals of a saved recording, or of a program's own retry counters",
            "h5loupe-cli recording run.json --csv events",
            {{"FILE", "A recording, or H5F_retry_info_t as JSON; - for standard input", &options->file, true},
             {.name = "--csv",
              .help = "Print this table as CSV instead",
              .target = &options->csv,
              .choices = allNamesIn(monitor::csvTableNames)}},
            [options](OutputForm form) { return runRecording(*options, form); }};
}

} // namespace h5loupe::cli
