#include "model/cli/watch_report.h"

#include "model/base/text.h"
#include "model/cli/output.h"
#include "model/monitor/recording_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace h5loupe::cli
{
namespace
{

constexpr auto sampleColumns = "{:>8}  {:>6}  {:>7}  {:>6}  {:>9}  {:>10}  {}\n";

void printHistogram(const monitor::Histogram& histogram, std::string_view firstHeading,
                    const std::function<std::string(std::size_t)>& nameOfSlot)
{
    if (histogram.total() == 0)
        return;
    std::vector<std::string> headings{std::string(firstHeading)};
    for (std::size_t bin = 0; bin < histogram.bins; ++bin)
        headings.push_back('>' + monitor::binLabel(bin) + " retries");
    Table table(headings);
    for (std::size_t slot = 0; slot < monitor::slotCount; ++slot) {
        std::vector<std::string> cells{nameOfSlot(slot)};
        for (std::size_t bin = 0; bin < histogram.bins; ++bin)
            cells.push_back(formatCount(histogram.counts[slot][bin]));
        if (histogram.total(slot) > 0)
            table.addRow(cells);
    }
    table.print();
    fmt::print("\n");
}

void printFailures(const monitor::Recording& recording)
{
    if (recording.failed.empty())
        return;
    Table table({"Failed after every attempt", ">Loads"});
    for (const auto& [kind, count] : recording.failed)
        table.addRow({monitor::describe(kind), formatCount(count)});
    table.print();
    fmt::print("\n");
}

void printDatasets(const monitor::Recording& recording)
{
    if (recording.datasets.empty())
        return;
    const monitor::Period whole = recentPart(recording.timeline, monitor::Seconds::max());
    Table table({"Dataset", "Shape", ">Rows/s", ""});
    for (std::size_t position = 0; position < recording.datasets.size(); ++position) {
        const monitor::DatasetState& dataset = recording.datasets[position].state;
        table.addRow({dataset.path, shapeText(dataset), fmt::format("{:.1f}", whole.perSecond(whole.rows(position))),
                      dataset.problem});
    }
    table.print();
    fmt::print("\n");
}

void printTotals(const monitor::Recording& recording)
{
    printHistogram(recording.reported, "Reported by libhdf5",
                   [](std::size_t slot) { return fmt::format("slot {}: {}", slot, monitor::trueContentOf(slot)); });
    if (recording.source == monitor::Source::Counters) {
        fmt::print("Total: {} reported, in {}\n", countOf(recording.reported.total(), "retried load"),
                   countOf(recording.reported.bins, "bin"));
        return;
    }
    printObserved(recording, "Observed in our own reads");
    printDatasets(recording);
    if (recording.file)
        fmt::print("File: {}. Write flags: {}\n", describeSize(*recording.file),
                   recording.file->flags.empty() ? "unknown" : recording.file->flags);
    for (const std::string& line : {recording.status.text, describeWorstKind(recording)}) {
        if (!line.empty())
            fmt::print("{}\n", line);
    }
    fmt::print("Total: {} in {}; {} observed, {} reported; {}\n", countOf(recording.polls, "poll"),
               monitor::formatDuration(recording.duration), countOf(recording.observed.total(), "retried load"),
               formatCount(recording.reported.total()), countOf(recording.failedReads(), "failed read"));
}

} // namespace

void printSampleHeadings()
{
    fmt::print(sampleColumns, "Seconds", "Polls", "Retried", "Failed", "Rows/s", "Size", "Status");
}

void printSample(const monitor::Sample& sample, const monitor::Recording& recording)
{
    const auto failed = std::ranges::count(sample.events, true, &monitor::Event::hasFailed);
    const monitor::Period recent = recentPart(recording.timeline, monitor::Seconds(1));
    fmt::print(sampleColumns, fmt::format("{:.1f}", sample.end.count()), sample.polls,
               std::ssize(sample.events) - failed, failed, fmt::format("{:.1f}", recent.perSecond(recent.rows())),
               sample.file ? formatBytes(sample.file->bytes) : "",
               recording.status.text.empty() ? describeGrowth(recording) : recording.status.text);
}

void printObserved(const monitor::Recording& recording, std::string_view heading)
{
    printHistogram(recording.observed, heading,
                   [](std::size_t slot) { return monitor::describe(monitor::allSlots()[slot].kind); });
    printFailures(recording);
}

void printRecording(const monitor::Recording& recording, OutputForm form)
{
    if (form == OutputForm::Json)
        printJson(monitor::totalsToJson(recording));
    else
        printTotals(recording);
}

} // namespace h5loupe::cli
