#include "model/base/object_path.h"
#include "model/base/spelling.h"
#include "model/browse/typed_path.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/output_option.h"
#include "model/cli/watch_report.h"
#include "model/cli/watch_saver.h"
#include "model/client/fresh_worker.h"
#include "model/format/core/file.h"
#include "model/format/file/open_file.h"
#include "model/monitor/recording_file.h"
#include "model/monitor/sample_json.h"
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
    OutputOption record;
};

/// The file may be torn at this very moment, so it gets a few chances.
Result<std::shared_ptr<const format::File>> openPatiently(const std::string& path)
{
    auto file = format::openFile(path);
    for (int attempt = 0; !file && attempt < 10 && system::stampOf(path); ++attempt) {
        std::this_thread::sleep_for(11ms);
        file = format::openFile(path);
    }
    return file;
}

/// Runs workers, one after another if one retires, crashes or hangs, until the time is up or an interrupt comes.
/// It ends early, and fails, if a sample cannot be printed.
Result<void> recordWatch(const protocol::WatchRequest& request, monitor::Recording& recording, WatchSaver& saver,
                         OutputForm form)
{
    Result<void> printed;
    const auto now = [&] { return Seconds(monitor::Clock::now() - request.origin); };
    // The worker ends by itself, unless libhdf5 holds it for longer than one bad block can.
    const Seconds deadline = *request.until + monitor::longestStall(request.settings.attempts) + 600ms;
    const auto takeSample = [&](const protocol::WatchSample& news) {
        monitor::Sample sample = news.sample;
        recording.add(sample);
        sample.status = recording.status;
        printed = printChecked([&] {
            if (form == OutputForm::Json)
                printJson(monitor::toJson(sample));
            else
                printSample(sample, recording);
        });
    };
    // This is asked many times a second, even while the worker is silent.
    const auto isOver = [&] {
        saver.saveIfDue(now());
        return system::wasInterrupted() || now() >= deadline || !printed;
    };
    do {
        const auto done = client::callFreshWorker(request, {request.patience(), isOver}, takeSample);
        if (system::wasInterrupted() || (done && done->isTimeUp) || !printed)
            break;
        if (done)
            continue;
        recording.noteInterruption(now(), done.error().message);
        std::this_thread::sleep_for(std::min<Seconds>(250ms, *request.until - now()));
    } while (now() < *request.until && !isOver());
    return printed;
}

Result<ExitStatus> runWatch(const WatchOptions& options, OutputForm form)
{
    if (options.datasets.size() > monitor::mostWatchedDatasets)
        return fail(fmt::format("At most {} datasets can be watched.", monitor::mostWatchedDatasets));
    const auto watched = openPatiently(options.file);
    if (!watched)
        return tl::unexpected(watched.error());
    monitor::WatchSettings settings{.interval = std::chrono::milliseconds(options.intervalMilliseconds),
                                    .attempts = static_cast<unsigned>(options.attempts)};
    for (const std::string& typed : options.datasets) {
        // The writer may not have made it yet.
        const auto found = browse::resolveTypedPath(**watched, typed);
        settings.datasets.push_back(found ? found->path : tidyPath(unescaped(typed)));
    }
    const std::string path = std::filesystem::absolute(options.file).string();
    auto recording = monitor::Recording::begin(monitor::Source::Watch, path, settings);
    auto file = options.record.prepareIfGiven({"a recording", monitor::isRecordingFile}, {options.file});
    if (!file)
        return tl::unexpected(file.error());
    WatchSaver saver(std::move(*file), recording);

    system::deferInterrupts();
    if (form == OutputForm::Table)
        printSampleHeadings();
    const Result<void> printed = recordWatch(
        {path, settings, monitor::Clock::now(), Seconds(options.seconds), form == OutputForm::Json ? 0ms : 500ms},
        recording, saver, form);
    // The recording comes first: the terminal may be gone.
    const Result<void> saved = saver.save();
    const auto printEnd = [&] {
        if (form == OutputForm::Table)
            fmt::print("\n");
        printRecording(recording, form);
    };
    const Result<void> finished = printed.and_then([&] { return printChecked(printEnd); });
    return (saved ? finished : saved).map([] { return ExitStatus::Fine; });
}

} // namespace

Command watchCommand()
{
    const auto watch = std::make_shared<WatchOptions>();
    constexpr double year = 365 * 24 * 3600;
    return {
        "watch",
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
         {"--record", "Keep a recording here as the watch goes; the window can open it", &watch->record.path},
         watch->record.forceParameter()},
        [watch](OutputForm form) { return runWatch(*watch, form); }};
}

} // namespace h5loupe::cli
