#include "model/base/text.h"
#include "model/cache/profile.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/output_option.h"
#include "model/hdf5/headers/native_config.h"
#include "model/system/foreground_run.h"
#include "model/system/installation.h"
#include "model/system/shared_file.h"
#include "model/system/standard_streams.h"
#include "model/trace/trace_file.h"
#include "model/trace/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>

namespace h5loupe::cli
{

namespace
{

struct TraceOptions {
    OutputOption output;
    std::string profile;
    std::vector<std::string> words;
};

/// Without what would make libhdf5 empty a file, or print among the program's output.
Result<std::optional<cache::Config>> configToInject(const std::string& path)
{
    if (path.empty())
        return std::nullopt;
    if (path == "-")
        return fail("The profile cannot come from standard input, which is the program's.");
    const auto profile = cache::loadProfile(path, system::Pipes::Allowed);
    if (!profile)
        return tl::unexpected(profile.error());
    if (const auto errors = profile->errors(); !errors.empty())
        return fail(fmt::format("{} is not valid. {}", printable(path), cache::joined(errors)));
    cache::Config config = profile->config;
    if (config.opensTraceFile || config.reportsResizes)
        printNote("open_trace_file and rpt_fcn_enabled are never passed on to a program.");
    config.opensTraceFile = config.closesTraceFile = config.reportsResizes = false;
    config.traceFileName.clear();
    return config;
}

trace::Injection injectionOf(const cache::Config& config)
{
    trace::Injection injection{.chunkCacheBytes = config.chunkCacheBytes.value_or(0),
                               .chunkCacheSlots = static_cast<std::uint64_t>(config.chunkCacheSlots.value_or(0)),
                               .chunkCachePreemption = config.chunkCachePreemption.value_or(0),
                               .pageBufferBytes = config.pageBufferBytes.value_or(0),
                               .setsChunkCacheBytes = config.chunkCacheBytes.has_value(),
                               .setsChunkCacheSlots = config.chunkCacheSlots.has_value(),
                               .setsChunkCachePreemption = config.chunkCachePreemption.has_value(),
                               .setsPageBuffer = config.pageBufferBytes.has_value(),
                               .setsMetadataCache = config.metadataPart() != cache::Config()};
    const H5AC_cache_config_t native = hdf5::toNative(config);
    static_assert(sizeof native == sizeof injection.metadataCache);
    std::memcpy(injection.metadataCache.data(), &native, sizeof native);
    return injection;
}

trace::Launch launchOf(const std::vector<std::string>& words, const std::optional<cache::Config>& config)
{
    std::error_code ignored;
    const auto now = floor<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch());
    trace::Launch launch{{}, std::filesystem::current_path(ignored), static_cast<std::uint64_t>(now.count()), config};
    for (const std::string& word : words)
        launch.command += (launch.command.empty() ? "" : " ") + shellQuoted(word);
    return launch;
}

/// A process that the command left running may still write, and must keep its room.
void finishTrace(const system::SharedFile& file, const trace::Header& header, const system::ProgramEnd& end)
{
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    const trace::Ending ending{now.count() - header.startNanoseconds,
                               end.wasKilled ? trace::Outcome::Killed : trace::Outcome::Exited, end.number};
    file.writeAt(offsetof(trace::Header, ending), std::as_bytes(std::span(&ending, 1)));
    std::uint64_t records = 0;
    if (file.lockAlone() &&
        file.readAt(offsetof(trace::Header, claimedRecords), std::as_writable_bytes(std::span(&records, 1))))
        file.shortenTo(sizeof header + std::min(records, trace::mostRecords) * sizeof(trace::Record));
}

void reportOnTrace(const TraceOptions& options)
{
    const auto loaded = trace::loadTrace(options.output.path, trace::Detail::FactsOnly);
    if (!loaded)
        return printNote(loaded.error().message);
    std::ranges::for_each(trace::caveatsOf(loaded->run), printNote);
    if (loaded->run.hasMissedInjection())
        printNote(
            fmt::format("For that code, run: h5loupe-cli cache export {} --lang c", shellQuoted(options.profile)));
    if (loaded->run.reads > 0 && system::standardErrorIsTerminal())
        printNote(fmt::format("Noted {} of {}. To explain them, run: h5loupe-cli reads {}",
                              countOf(loaded->run.reads, "read"), countOf(loaded->files.size(), "file"),
                              shellQuoted(options.output.path)));
}

Result<system::ProgramEnd> runTraced(const TraceOptions& options, output::OutputFile& output,
                                     const std::optional<cache::Config>& config)
{
    const std::filesystem::path library = system::traceLibrary();
    if (!system::stampOf(library))
        return fail(
            fmt::format("Cannot trace without {}, which is installed with h5loupe.", printable(library.string())));
    const trace::Header header =
        trace::makeHeader(launchOf(options.words, config), config ? injectionOf(*config) : trace::Injection());
    // From here on it is a whole trace at any moment, which can be read while it grows.
    return output.save({reinterpret_cast<const char*>(&header), sizeof header})
        .and_then([&] { return system::SharedFile::open(options.output.path); })
        .and_then([&](const system::SharedFile& file) {
            const std::string path = std::filesystem::absolute(options.output.path);
            return system::runInForeground({options.words, library, {trace::traceVariable, path}})
                .map([&](const system::ProgramEnd& end) {
                    finishTrace(file, header, end);
                    return end;
                });
        });
}

Result<ExitStatus> runTrace(const TraceOptions& options)
{
    if (options.words.empty())
        return fail("Name the program after two dashes: h5loupe-cli trace -o TRACE -- python3 script.py");
    const auto config = configToInject(options.profile);
    if (!config)
        return tl::unexpected(config.error());
    std::vector<std::filesystem::path> inputs(options.words.begin(), options.words.end());
    inputs.emplace_back(options.profile);
    return system::checkRunnable(options.words.front())
        .and_then([&] { return options.output.prepare({"a trace", trace::isTraceFile}, inputs); })
        .and_then([&](output::OutputFile output) { return runTraced(options, output, *config); })
        .map([&](const system::ProgramEnd& end) {
            reportOnTrace(options);
            return static_cast<ExitStatus>(end.status());
        });
}

} // namespace

Command traceCommand()
{
    const auto options = std::make_shared<TraceOptions>();
    return {"trace",
            "Run the command after -- unchanged, and note its reads of HDF5 files",
            "h5loupe-cli trace -o run.trace -- python3 script.py",
            {{"-o,--output", "The trace to write", &options->output.path, true},
             {"--config", "A cache profile to apply to the program", &options->profile},
             options->output.forceParameter()},
            [options](OutputForm) { return runTrace(*options); },
            &options->words};
}

} // namespace h5loupe::cli
