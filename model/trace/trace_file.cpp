#include "model/trace/trace_file.h"

#include "model/base/json_field.h"
#include "model/base/packing.h"
#include "model/base/text.h"
#include "model/cache/profile.h"
#include "model/format/core/signature.h"
#include "model/system/input_file.h"
#include "model/trace/trace_builder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>

namespace h5loupe::trace
{

namespace
{

template <typename Item>
std::span<std::uint8_t> bytesOf(std::span<Item> items)
{
    return {reinterpret_cast<std::uint8_t*>(items.data()), items.size_bytes()};
}

Launch launchFrom(const JsonField& field)
{
    Launch launch{field["command"].text(), field["folder"].bytes(), field["started_at"].count()};
    if (!field["config"].isNull()) {
        launch.config = cache::configFrom(field["config"]);
        if (!cache::brokenRules(*launch.config).empty())
            field["config"].refuse("valid cache settings");
    }
    return launch;
}

Result<Header> readHeader(const system::InputFile& file)
{
    Header header;
    const std::span<std::uint8_t> bytes = bytesOf(std::span(&header, 1));
    const Result<std::size_t> got = file.readAt(0, bytes);
    if (!got)
        return tl::unexpected(got.error());
    const std::string_view start = format::asText(bytes.first(*got));
    if (*got < header.magic.size() || header.magic != traceMagic) {
        return fail(start.empty() ? "it is empty"
                    : start.starts_with(format::superblockSignature)
                        ? "it is an HDF5 file. To make a trace, run: "
                          "h5loupe-cli trace -o TRACE -- COMMAND"
                        : describePacking(start).value_or("it is not a trace"));
    }
    if (header.version != traceVersion)
        return fail(fmt::format("it has version {}, and this release of h5loupe reads only version {}", header.version,
                                traceVersion));
    if (*got < sizeof header || header.descriptionBytes > header.description.size())
        return fail("its header is cut short or damaged");
    return header;
}

Result<Trace> readRecords(const system::InputFile& file, const Header& header, Detail detail,
                          const std::stop_token& stop)
{
    auto launch = readJson({header.description.data(), header.descriptionBytes}, launchFrom);
    if (!launch)
        return fail("its header is damaged: " + launch.error().message);
    const std::uint64_t claimed = std::min(header.claimedRecords, mostRecords);
    const std::uint64_t stored =
        (std::max<std::uint64_t>(file.stamp().size, sizeof header) - sizeof header) / sizeof(Record);
    const bool hasEnded = isAnyOf(header.ending.outcome, Outcome::Exited, Outcome::Killed);
    Trace trace{{.launch = std::move(*launch),
                 .ending = hasEnded ? header.ending : Ending(),
                 .programsLoaded = header.programsLoaded,
                 .lostRecords = header.lostRecords,
                 .growthError = static_cast<int>(header.growthError),
                 .isCutShort = hasEnded && stored < claimed && header.lostRecords == 0,
                 .pageBuffersRefused = header.pageBuffersRefused,
                 .wantsInjection = header.injection.setsAnything()}};
    TraceBuilder builder(trace, detail);
    std::vector<Record> records(std::size_t{1} << 14);
    for (std::uint64_t first = 0; first < std::min(claimed, stored); first += records.size()) {
        const auto wanted = std::span(records).first(std::min<std::uint64_t>(records.size(), claimed - first));
        const Result<std::size_t> got = file.readAt(sizeof header + first * sizeof(Record), bytesOf(wanted));
        if (!got)
            return tl::unexpected(got.error());
        for (const Record& record : wanted.first(*got / sizeof(Record)))
            builder.add(record);
        if (trace.files.size() > mostTracedFiles)
            return fail(fmt::format("it names more than {} files", formatCount(mostTracedFiles)));
        if (stop.stop_requested())
            return fail("reading was stopped");
    }
    builder.finish();
    return trace;
}

} // namespace

Header makeHeader(const Launch& launch, const Injection& injection)
{
    Header header{.injection = injection};
    std::string description;
    for (std::size_t room = 4096; description.empty() || description.size() > header.description.size(); room /= 2) {
        const auto shortened = [room](const std::string& text) {
            return text.size() > room ? text.substr(0, room) + "…" : text;
        };
        description = dumpJson({{"command", shortened(launch.command)},
                                {"folder", bytesToJson(shortened(launch.folder))},
                                {"started_at", launch.startedAt},
                                {"config", launch.config ? cache::configToJson(*launch.config) : Json()}});
    }
    header.descriptionBytes = description.copy(header.description.data(), description.size());
    header.startNanoseconds = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    return header;
}

Result<Trace> loadTrace(const std::filesystem::path& path, Detail detail, const std::stop_token& stop)
{
    return system::InputFile::open(path).and_then([&](const system::InputFile& file) {
        return readHeader(file)
            .and_then([&](const Header& header) { return readRecords(file, header, detail, stop); })
            .map_error([&](const Error& error) {
                return Error{fmt::format("Cannot read the trace {}: {}.", printable(path.string()), error.message)};
            });
    });
}

bool isTraceFile(const std::filesystem::path& path)
{
    return system::InputFile::open(path).and_then(readHeader).has_value();
}

} // namespace h5loupe::trace
