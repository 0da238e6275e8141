#include "model/base/object_path.h"
#include "model/cli/command.h"
#include "model/cli/fresh_worker.h"
#include "model/cli/output.h"
#include "model/cli/watch_report.h"
#include "model/format/core/file.h"
#include "model/format/file/open_file.h"
#include "model/monitor/recording_csv.h"
#include "model/monitor/recording_file.h"
#include "model/monitor/sample_json.h"
#include "model/system/atomic_file.h"
#include "model/system/interrupt.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <thread>

namespace h5loupe::cli
{
namespace
{

using namespace std::chrono_literals;
using monitor::Seconds;

struct WatchOptions {
    std::string file;
    double seconds = 10;
    std::uint64_t intervalMilliseconds = monitor::WatchSettings().interval.count();
    std::uint64_t attempts = monitor::WatchSettings().attempts;
    std::vector<std::string> datasets;
    std::string record;
};

struct RecordingOptions {
    std::string file;
    std::string csv;
};

/// The file may be torn at this very moment, so it gets a few chances.
Result<void> checkWatchable(const std::string& path)
{
    auto file = format::openFile(path);
    for (int attempt = 0; !file && attempt < 10 && system::stampOf(path); ++attempt) {
        std::this_thread::sleep_for(11ms);
        file = format::openFile(path);
    }
    return file.map([](const auto&) {});
}

/// Runs workers, one after another if one retires, crashes or hangs, until the time is up.
void recordWatch(const protocol::WatchRequest& request, monitor::Recording& recording, OutputForm form)
{
    const auto now = [&] { return Seconds(monitor::Clock::now() - request.origin); };
    // The worker ends by itself, unless libhdf5 holds it for longer than one bad block can.
    const Seconds deadline = *request.until + monitor::longestStall(request.settings.attempts) + 600ms;
    const auto takeSample = [&](const protocol::WatchSample& news) {
        monitor::Sample sample = news.sample;
        recording.add(sample);
        sample.status = recording.status;
        if (form == OutputForm::Json)
            printJson(monitor::toJson(sample));
        else
            printSample(sample, recording);
    };
    const auto isOver = [&] { return system::wasInterrupted() || now() >= deadline || std::ferror(stdout) != 0; };
    do {
        const auto done = callFreshWorker(request, {request.patience(), isOver}, takeSample);
        if (system::wasInterrupted() || (done && done->isTimeUp))
            return;
        if (done)
            continue;
        recording.noteInterruption(now(), done.error().message);
        std::this_thread::sleep_for(std::min<Seconds>(250ms, *request.until - now()));
    } while (now() < *request.until && !isOver());
}

void printRecording(const monitor::Recording& recording, OutputForm form)
{
    if (form == OutputForm::Json)
        printJson(monitor::totalsToJson(recording));
    else
        printTotals(recording);
}

Result<ExitStatus> runWatch(const WatchOptions& options, OutputForm form)
{
    if (options.datasets.size() > monitor::mostWatchedDatasets)
        return fail(fmt::format("At most {} datasets can be watched.", monitor::mostWatchedDatasets));
    if (const auto watchable = checkWatchable(options.file); !watchable)
        return tl::unexpected(watchable.error());
    monitor::WatchSettings settings{.interval = std::chrono::milliseconds(options.intervalMilliseconds),
                                    .attempts = static_cast<unsigned>(options.attempts)};
    for (const std::string& path : options.datasets)
        settings.datasets.push_back(tidyPath(path));
    const std::string path = std::filesystem::absolute(options.file).string();
    auto recording = monitor::Recording::begin(monitor::Source::Watch, path, settings);
    const auto save = [&] {
        return options.record.empty() ? Result<void>()
                                      : system::saveAtomically(options.record, toFileContent(recording));
    };
    // A name that cannot be written is better refused now than after a day, but an older recording stays till then.
    if (const auto saved = monitor::loadRecording(options.record) ? Result<void>() : save(); !saved)
        return tl::unexpected(saved.error());

    system::deferInterrupt();
    if (form == OutputForm::Table)
        printSampleHeadings();
    recordWatch(
        {path, settings, monitor::Clock::now(), Seconds(options.seconds), form == OutputForm::Json ? 0ms : 500ms},
        recording, form);
    const auto saved = save();
    if (form == OutputForm::Table)
        fmt::print("\n");
    printRecording(recording, form);
    return saved.map([] { return ExitStatus::Fine; });
}

Result<ExitStatus> runRecording(const RecordingOptions& options, OutputForm form)
{
    if (!options.csv.empty() && form == OutputForm::Json)
        return fail("Give either --csv or --json.");
    return monitor::loadRecording(options.file).map([&](const monitor::Recording& recording) {
        if (const auto table = valueNamed(monitor::csvTableNames, options.csv))
            fmt::print("{}", toCsv(recording, *table));
        else
            printRecording(recording, form);
        return ExitStatus::Fine;
    });
}

} // namespace

std::vector<Command> watchCommands()
{
    const auto watch = std::make_shared<WatchOptions>();
    const auto shown = std::make_shared<RecordingOptions>();
    constexpr double year = 365 * 24 * 3600;
    return {
        {"watch",
         "Poll a file while it is written: read retries by kind of block, failed reads and growth",
         "h5loupe-cli watch run.h5 --seconds 60 --interval-ms 2 --record run.json",
         {{"FILE", "An HDF5 file", &watch->file, true},
          {.name = "--seconds",
           .help = "How long to watch; Ctrl+C ends it sooner, with the totals (default 10)",
           .target = &watch->seconds,
           .range = {{0, year}}},
          {.name = "--interval-ms",
           .help = fmt::format("Milliseconds from one poll to the next (default {})", watch->intervalMilliseconds),
           .target = &watch->intervalMilliseconds,
           .range = {{0, monitor::longestInterval.count()}}},
          {.name = "--attempts",
           .help = fmt::format("Reads of a bad block before giving up, at most {}; each doubles the stall (default {})",
                               monitor::mostAttempts, watch->attempts),
           .target = &watch->attempts,
           .range = {{1, monitor::mostAttempts}}},
          {"--dataset", "Watch only this dataset; may be repeated (default: every extensible one)", &watch->datasets},
          {"--record", "Save a recording here, which the window can open", &watch->record}},
         [watch](OutputForm form) { return runWatch(*watch, form); }},
        {"recording",
         "Print the totals of a saved recording, or of a program's own retry counters",
         "h5loupe-cli recording run.json --csv events",
         {{"FILE", "A recording, or H5F_retry_info_t as JSON", &shown->file, true},
          {.name = "--csv",
           .help = "Print this table as CSV instead",
           .target = &shown->csv,
           .choices = allNamesIn(monitor::csvTableNames)}},
         [shown](OutputForm form) { return runRecording(*shown, form); }},
    };
}

} // namespace h5loupe::cli
