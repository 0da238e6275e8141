#include "model/monitor/recording_csv.h"

#include "model/base/csv.h"

#include <fmt/format.h>

namespace h5loupe::monitor
{
namespace
{

std::string countsCsv(const Recording& recording)
{
    // Spreadsheets turn "1-9" into a date, so a bin's ends get a column each.
    std::string csv = "histogram,slot,kind,content,least_retries,most_retries,loads\r\n";
    const auto addBins = [&](const Histogram& histogram, std::size_t slot, const std::string& start) {
        std::uint64_t least = 1;
        for (std::size_t bin = 0; bin < histogram.bins; ++bin, least *= 10)
            csv += fmt::format("{},{},{},{}\r\n", start, least, 10 * least - 1, histogram.counts[slot][bin]);
    };
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        addBins(recording.reported, slot, fmt::format("reported,{},,{}", slot, trueContentOf(slot)));
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        const format::StructureKind kind = allSlots()[slot].kind;
        addBins(recording.observed, slot, fmt::format("observed,,{},{}", keyOf(kind), infoOf(kind).name));
    }
    for (const auto& [kind, count] : recording.failed)
        csv += fmt::format("failed,,{},{},,,{}\r\n", keyOf(kind), infoOf(kind).name, count);
    return csv;
}

std::string timelineCsv(const Recording& recording)
{
    std::string csv = "start,end,watched,polls,retried,failed,file_bytes,stored_end";
    for (const RecordedDataset& dataset : recording.datasets)
        csv += ',' + csvText("rows_added " + dataset.state.path);
    for (const Period& period : recording.timeline) {
        csv += fmt::format("\r\n{:.6f},{:.6f},{:.6f},{},{},{},{},{}", period.start.count(), period.end.count(),
                           period.watched.count(), period.polls, period.retried, period.failed, period.fileBytes,
                           period.storedEnd);
        for (std::size_t dataset = 0; dataset < recording.datasets.size(); ++dataset)
            csv += ',' + std::to_string(period.rows(dataset));
    }
    return csv + "\r\n";
}

std::string eventsCsv(const Recording& recording)
{
    std::string csv = "time,kind,address,owner,attempts,duration,failed\r\n";
    for (const auto& [number, event] : recording.events.list()) {
        csv +=
            fmt::format("{:.6f},{},{},{},{},{:.6f},{}\r\n", event.time.count(), keyOf(event.kind), event.address.value,
                        csvText(event.owner), event.attempts, event.duration.count(), event.hasFailed);
    }
    return csv;
}

} // namespace

std::string toCsv(const Recording& recording, CsvTable table)
{
    if (table == CsvTable::Counts)
        return countsCsv(recording);
    return table == CsvTable::OverTime ? timelineCsv(recording) : eventsCsv(recording);
}

} // namespace h5loupe::monitor
