#include "model/monitor/sample_json.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace h5loupe::monitor
{
namespace
{

/// H5S_MAX_RANK.
constexpr std::size_t mostDimensions = 32;

template <typename Value>
Json listToJson(const std::vector<Value>& values)
{
    Json list = Json::array();
    for (const Value& value : values)
        list.push_back(toJson(value));
    return list;
}

} // namespace

Json toJson(Seconds time)
{
    return std::round(time.count() * 1e6) / 1e6;
}

Json toJson(const Event& event)
{
    return {{"time", toJson(event.time)},     {"kind", keyOf(event.kind)},
            {"address", event.address.value}, {"owner", event.owner.empty() ? Json() : bytesToJson(event.owner)},
            {"attempts", event.attempts},     {"duration", toJson(event.duration)},
            {"failed", event.hasFailed}};
}

Json toJson(const DatasetState& dataset)
{
    return {{"path", bytesToJson(dataset.path)},
            {"shape", dataset.shape ? Json(*dataset.shape) : Json()},
            {"rows", dataset.rows},
            {"problem", dataset.problem.empty() ? Json() : Json(dataset.problem)}};
}

Json toJson(const std::optional<FileState>& file)
{
    if (!file)
        return nullptr;
    return {{"identity", file->identity},
            {"bytes", file->bytes},
            {"stored_end", file->storedEnd ? Json(*file->storedEnd) : Json()},
            {"flags", file->flags}};
}

Json toJson(const Status& status)
{
    return {{"state", nameIn(stateNames, status.state)}, {"text", status.text}};
}

Json toJson(const WatchSettings& settings)
{
    Json datasets = Json::array();
    for (const std::string& path : settings.datasets)
        datasets.push_back(bytesToJson(path));
    return {{"datasets", datasets}, {"interval_ms", settings.interval.count()}, {"attempts", settings.attempts}};
}

Json toJson(const Sample& sample)
{
    return {{"start", toJson(sample.start)},
            {"end", toJson(sample.end)},
            {"first", sample.isFirst},
            {"polls", sample.polls},
            {"nbins", sample.reported.bins},
            {"library", slotsToJson(sample.reported)},
            {"events", listToJson(sample.events)},
            {"datasets", listToJson(sample.datasets)},
            {"file", toJson(sample.file)},
            {"written", sample.wasWrittenTo},
            {"status", toJson(sample.status)}};
}

Json slotToJson(const Histogram& histogram, std::size_t slot)
{
    const auto& counts = histogram.counts[slot];
    return std::vector(counts.begin(), counts.begin() + static_cast<std::ptrdiff_t>(histogram.bins));
}

Json slotsToJson(const Histogram& histogram)
{
    Json lists = Json::array();
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        lists.push_back(slotToJson(histogram, slot));
    return lists;
}

Json kindsToJson(const Histogram& histogram)
{
    Json kinds = Json::object();
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        if (histogram.total(slot) > 0)
            kinds[std::string(keyOf(allSlots()[slot].kind))] = slotToJson(histogram, slot);
    }
    return kinds;
}

format::StructureKind kindFrom(const JsonField& key)
{
    const auto kind = kindWithKey(key.bytes());
    if (!kind)
        key.refuse("a kind of block, such as \"BTLF\"");
    return *kind;
}

Event eventFrom(const JsonField& field)
{
    const bool hasFailed = field["failed"].flag();
    return {field["time"].seconds(),
            kindFrom(field["kind"]),
            {field["address"].count()},
            field["owner"].isNull() ? "" : field["owner"].bytes(),
            static_cast<unsigned>(field["attempts"].count(hasFailed ? 1 : 2, mostAttempts)),
            field["duration"].seconds(),
            hasFailed};
}

DatasetState datasetFrom(const JsonField& field)
{
    DatasetState dataset{.path = field["path"].bytes(),
                         .rows = field["rows"].count(),
                         .problem = field["problem"].isNull() ? "" : field["problem"].text()};
    if (!field["shape"].isNull())
        dataset.shape = field["shape"].counts(mostDimensions);
    return dataset;
}

std::optional<FileState> fileStateFrom(const JsonField& field)
{
    if (field.isNull())
        return std::nullopt;
    const JsonField storedEnd = field["stored_end"];
    return FileState{field["identity"].count(), field["bytes"].count(),
                     storedEnd.isNull() ? std::nullopt : std::optional(storedEnd.count()), field["flags"].text()};
}

Status statusFrom(const JsonField& field)
{
    return {field["state"].choice(stateNames), field["text"].text()};
}

WatchSettings settingsFrom(const JsonField& field)
{
    WatchSettings settings{.interval =
                               std::chrono::milliseconds(field["interval_ms"].count(0, longestInterval.count())),
                           .attempts = static_cast<unsigned>(field["attempts"].count(1, mostAttempts))};
    for (const JsonField& path : field["datasets"].items(mostWatchedDatasets))
        settings.datasets.push_back(path.bytes());
    return settings;
}

Sample sampleFrom(const JsonField& field)
{
    Sample sample{.start = field["start"].seconds(),
                  .end = field["end"].seconds(),
                  .isFirst = field["first"].flag(),
                  .polls = field["polls"].count(),
                  .reported = histogramFrom(field["nbins"], field["library"]),
                  .file = fileStateFrom(field["file"]),
                  .wasWrittenTo = field["written"].flag(),
                  .status = statusFrom(field["status"])};
    sample.events = field["events"].list(eventFrom);
    sample.datasets = field["datasets"].list(datasetFrom);
    return sample;
}

void readSlot(const JsonField& list, std::size_t slot, Histogram& histogram)
{
    if (list.isNull())
        return;
    const auto counts = list.items(mostBins);
    if (!counts.empty() && counts.size() != histogram.bins)
        list.refuse("null or a list of " + std::to_string(histogram.bins) + ", as nbins says");
    for (std::size_t bin = 0; bin < counts.size(); ++bin)
        histogram.counts[slot][bin] = counts[bin].count();
}

Histogram histogramFrom(const JsonField& bins, const JsonField& lists)
{
    Histogram histogram{.bins = bins.count(0, mostBins)};
    if (lists.isNull())
        return histogram;
    const auto perSlot = lists.items(slotCount);
    if (perSlot.size() != slotCount)
        lists.refuse("a list of 21, one for each slot");
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        readSlot(perSlot[slot], slot, histogram);
    return histogram;
}

} // namespace h5loupe::monitor
