#include "model/monitor/recording_file.h"

#include "model/base/packing.h"
#include "model/base/text.h"
#include "model/format/core/signature.h"
#include "model/monitor/sample_json.h"
#include "model/source/local_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::monitor
{
namespace
{

constexpr std::string_view formatName = "h5loupe-recording";
constexpr auto isHdf5Instead = "it is an HDF5 file, not a recording or retry counters";
constexpr std::size_t mostStoredEvents = format::structureKindCount * 3 * stallBinCount * mostEventsOfAClass;

Json optionalTimeToJson(const std::optional<Seconds>& time)
{
    return time ? toJson(*time) : Json();
}

std::optional<Seconds> optionalTimeFrom(const JsonField& field)
{
    return field.isNull() ? std::nullopt : std::optional(field.seconds());
}

Json periodToJson(const Period& period)
{
    return {{"start", toJson(period.start)},  {"end", toJson(period.end)},      {"watched", toJson(period.watched)},
            {"polls", period.polls},          {"retried", period.retried},      {"failed", period.failed},
            {"file_bytes", period.fileBytes}, {"stored_end", period.storedEnd}, {"rows_added", period.rowsAdded}};
}

Period periodFrom(const JsonField& field, std::size_t datasets)
{
    Period period{field["start"].seconds(),    field["end"].seconds(),     field["watched"].seconds(),
                  field["polls"].count(),      field["retried"].count(),   field["failed"].count(),
                  field["file_bytes"].count(), field["stored_end"].count()};
    for (const JsonField& entry : field["rows_added"].items(datasets)) {
        const auto pair = entry.items(2);
        if (pair.size() != 2)
            entry.refuse("a dataset's position and a number of rows");
        period.rowsAdded[pair[0].count(0, datasets - 1)] = pair[1].count();
    }
    return period;
}

std::array<std::uint64_t, stallBinCount> stallsFrom(const JsonField& field)
{
    const auto counts = field.items(stallBinCount);
    if (counts.size() != stallBinCount)
        field.refuse(fmt::format("a list of {}", stallBinCount));
    std::array<std::uint64_t, stallBinCount> stalls{};
    for (std::size_t bin = 0; bin < stallBinCount; ++bin)
        stalls[bin] = counts[bin].count();
    return stalls;
}

format::StructureKind kindOfKey(const std::string& key, std::string_view parent)
{
    const Json name = key;
    return kindFrom(JsonField(name, fmt::format("a key of {}", parent)));
}

void readTotals(const JsonField& root, Recording& recording)
{
    recording.duration = root["seconds"].seconds();
    recording.polls = root["polls"].count();
    if (!root["library"].isList())
        root["library"].refuse("a list");
    recording.reported = histogramFrom(root["nbins"], root["library"]);
    recording.observed.bins = recording.reported.bins;
    for (const std::string& key : root["observed"].keys()) {
        const auto slot = slotOf(kindOfKey(key, "observed"));
        if (!slot)
            root["observed"][key].refuse("left out, as that kind is never retried");
        readSlot(root["observed"][key], *slot, recording.observed);
    }
    for (const std::string& key : root["failed"].keys())
        recording.failed[kindOfKey(key, "failed")] = root["failed"][key].count();
    recording.retriedStalls = stallsFrom(root["stalls"]["retried"]);
    recording.failedStalls = stallsFrom(root["stalls"]["failed"]);
    for (const JsonField& dataset : root["datasets"].items(mostRecordedDatasets))
        recording.datasets.push_back({datasetFrom(dataset), dataset["watched"].flag()});
    recording.file = fileStateFrom(root["file"]);
    recording.lastWrite = optionalTimeFrom(root["last_write"]);
    recording.lastGrowth = optionalTimeFrom(root["last_growth"]);
    recording.status = statusFrom(root["status"]);
    for (const JsonField& note : root["notes"].items(mostNotes))
        recording.notes.push_back({note["time"].seconds(), statusFrom(note)});
}

Recording recordingFrom(const JsonField& root)
{
    root["format"].oneOf({std::string(formatName)});
    if (const std::uint64_t version = root["version"].count(1); version > recordingVersion)
        throw std::invalid_argument(fmt::format(
            "it is a recording of version {}, and this h5loupe reads up to version {}", version, recordingVersion));
    Recording recording;
    recording.source = root["source"].choice(sourceNames);
    recording.path = root["path"].bytes();
    recording.startedAt = root["started_at"].count(0, std::uint64_t{1} << 36);
    recording.settings = settingsFrom(root["settings"]);
    readTotals(root, recording);
    for (const JsonField& period : root["timeline"].items(mostPeriods))
        recording.timeline.push_back(periodFrom(period, recording.datasets.size()));
    for (const JsonField& event : root["events"].items(mostStoredEvents))
        recording.events.add(eventFrom(event));
    return recording;
}

Recording countersFrom(const JsonField& root)
{
    if (root["nbins"].isNull())
        throw std::invalid_argument("it has neither the \"format\" of a recording nor the \"nbins\" of retry counters");
    // The totals of `watch --json` hold the same lists under another name.
    const JsonField lists = root["retries"].isNull() ? root["library"] : root["retries"];
    Recording recording;
    recording.source = Source::Counters;
    recording.reported = histogramFrom(root["nbins"], lists);

    std::vector<std::string> slotKeys;
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        const JsonField list = root[slotKeys.emplace_back(fmt::format("retries{}", slot))];
        if (!list.isNull() && !lists.isNull())
            list.refuse("left out, as all 21 slots are already given in one list");
        readSlot(list, slot, recording.reported);
    }
    // Counts under a mistyped key must not pass for an empty histogram.
    for (const std::string& key : lists.isNull() ? root.keys() : std::vector<std::string>()) {
        const auto isThisKey = [&](const std::string& slotKey) { return JsonField::isSameKey(key, slotKey); };
        if (root[key].isList() && std::ranges::none_of(slotKeys, isThisKey))
            root[key].refuse(R"(named "retries", or "retries0" to "retries20")");
    }
    return recording;
}

} // namespace

Json totalsToJson(const Recording& recording)
{
    Json failed = Json::object();
    for (const auto& [kind, count] : recording.failed)
        failed[std::string(keyOf(kind))] = count;
    Json datasets = Json::array();
    for (const RecordedDataset& dataset : recording.datasets) {
        datasets.push_back(toJson(dataset.state));
        datasets.back()["watched"] = dataset.isWatched;
    }
    Json notes = Json::array();
    for (const Note& note : recording.notes) {
        notes.push_back({{"time", toJson(note.time)}});
        notes.back().update(toJson(note.status));
    }
    return {{"seconds", toJson(recording.duration)},
            {"polls", recording.polls},
            {"nbins", recording.reported.bins},
            {"library", slotsToJson(recording.reported)},
            {"observed", kindsToJson(recording.observed)},
            {"failed_reads", recording.failedReads()},
            {"failed", failed},
            {"stalls", {{"retried", recording.retriedStalls}, {"failed", recording.failedStalls}}},
            {"datasets", datasets},
            {"file", toJson(recording.file)},
            {"last_write", optionalTimeToJson(recording.lastWrite)},
            {"last_growth", optionalTimeToJson(recording.lastGrowth)},
            {"status", toJson(recording.status)},
            {"notes", notes}};
}

std::string toFileContent(const Recording& recording)
{
    Json root{{"format", formatName},
              {"version", recordingVersion},
              {"source", nameIn(sourceNames, recording.source)},
              {"path", bytesToJson(recording.path)},
              {"started_at", recording.startedAt},
              {"settings", toJson(recording.settings)}};
    root.update(totalsToJson(recording));
    Json timeline = Json::array();
    for (const Period& period : recording.timeline)
        timeline.push_back(periodToJson(period));
    Json events = Json::array();
    for (const NumberedEvent& entry : recording.events.list())
        events.push_back(toJson(entry.event));
    root["timeline"] = std::move(timeline);
    root["events"] = std::move(events);
    return dumpJson(root) + '\n';
}

Result<Recording> parseRecording(std::string_view content)
{
    if (const auto packing = describePacking(content))
        return fail(*packing);
    if (content.starts_with(format::superblockSignature))
        return fail(isHdf5Instead);
    return readJson<Recording>(content, [](const JsonField& root) {
        return root["format"].isNull() ? countersFrom(root) : recordingFrom(root);
    });
}

Result<Recording> loadRecording(const std::filesystem::path& path, system::Pipes pipes)
{
    const auto cannotOpen = [&](const Error& error) {
        return Error{fmt::format("Cannot open {}: {}.", system::inputName(path), error.message)};
    };
    // Before its size is held against it. A named pipe is left unopened, as its writer would take that for the reader.
    std::error_code ignored;
    if (path != "-" && std::filesystem::is_regular_file(path, ignored)) {
        if (const auto file = source::openLocalFile(path); file && format::findSuperblock(**file).offset)
            return tl::unexpected(cannotOpen({isHdf5Instead}));
    }
    return system::readWholeInput(path, largestRecordingFile, pipes).and_then([&](const std::string& content) {
        return parseRecording(content).map_error(cannotOpen);
    });
}

bool isRecordingFile(const std::filesystem::path& path)
{
    const auto recording = loadRecording(path);
    return recording && recording->source != Source::Counters;
}

} // namespace h5loupe::monitor
