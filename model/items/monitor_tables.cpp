#include "model/items/monitor_tables.h"

#include "model/session/display.h"

#include <QLocale>

namespace h5loupe::items
{
namespace
{

using session::toQt;

struct MonitorText {
    Q_DECLARE_TR_FUNCTIONS(h5loupe::items::MonitorText)
};

Cell decimalCell(double value, int decimals)
{
    return {.text = QLocale().toString(value, 'f', decimals), .isNumber = true};
}

Cell loadsCell(std::uint64_t loads)
{
    Cell cell = countCell(loads);
    cell.emphasis = loads == 0 ? Emphasis::Muted : Emphasis::Plain;
    return cell;
}

void addBinColumns(Table& table, const QString& title, const monitor::Histogram& histogram)
{
    for (std::size_t bin = 0; bin < histogram.bins; ++bin) {
        table.columns.push_back(
            {.title = title.arg(toQt(monitor::binLabel(bin))),
             .cell = [histogram, bin](std::size_t slot) { return loadsCell(histogram.counts[slot][bin]); },
             .isNumber = true});
    }
}

QString sinceText(const monitor::Recording& recording, const std::optional<monitor::Seconds>& time)
{
    if (!time)
        return MonitorText::tr("none in %1").arg(durationText(floor<std::chrono::seconds>(recording.duration)));
    const auto ago = floor<std::chrono::seconds>(recording.duration - *time);
    return ago.count() < 1 ? MonitorText::tr("within the last second")
                           : MonitorText::tr("%1 ago").arg(durationText(ago));
}

} // namespace

QString durationText(monitor::Seconds duration)
{
    return toQt(monitor::formatDuration(duration));
}

Table slotTable(const monitor::Recording& recording)
{
    const auto content = [](std::size_t slot) {
        return Cell{toQt(monitor::trueContentOf(slot)), slot < 2 ? Emphasis::Plain : Emphasis::Muted};
    };
    const auto meantFor = [](std::size_t slot) {
        return Cell{toQt(monitor::describe(monitor::allSlots()[slot].kind))};
    };
    const auto countedIn = [](std::size_t slot) {
        const auto counted = monitor::allSlots()[slot].countedIn;
        return Cell{counted ? MonitorText::tr("slot %1").arg(*counted) : MonitorText::tr("no slot")};
    };
    Table table{monitor::slotCount,
                {countColumn(MonitorText::tr("Slot"), [](std::size_t slot) { return slot; }),
                 {MonitorText::tr("Really holds"), content}}};
    addBinColumns(table, MonitorText::tr("Reported\n%1"), recording.reported);
    table.columns.push_back({MonitorText::tr("Kind it is meant for"), meantFor});
    if (recording.source != monitor::Source::Counters) {
        addBinColumns(table, MonitorText::tr("Observed\n%1"), recording.observed);
        const auto failed = [counts = recording.failed](std::size_t slot) {
            const auto found = counts.find(monitor::allSlots()[slot].kind);
            return loadsCell(found == counts.end() ? 0 : found->second);
        };
        table.columns.push_back({.title = MonitorText::tr("Failed"), .cell = failed, .isNumber = true});
    }
    table.columns.push_back({MonitorText::tr("Kind is\nreported in"), countedIn});
    return table;
}

Table eventTable(std::vector<monitor::NumberedEvent> events)
{
    std::ranges::reverse(events);
    const auto rows = std::make_shared<const std::vector<monitor::NumberedEvent>>(std::move(events));
    const auto column = [&rows](const QString& title, bool isNumber, Cell (*cell)(const monitor::Event&)) {
        return Table::Column{title, [rows, cell](std::size_t item) { return cell((*rows)[item].event); }, {}, isNumber};
    };
    using monitor::Event;
    return {
        .size = rows->size(),
        .columns = {column(MonitorText::tr("Time (s)"), true,
                           [](const Event& event) { return decimalCell(event.time.count(), 3); }),
                    column(MonitorText::tr("Block"), false,
                           [](const Event& event) { return Cell{toQt(monitor::describe(event.kind))}; }),
                    addressColumn([rows](std::size_t item) { return (*rows)[item].event.address; }),
                    column(MonitorText::tr("Attempts"), true,
                           [](const Event& event) { return countCell(event.attempts); }),
                    column(MonitorText::tr("Stall"), true,
                           [](const Event& event) {
                               return Cell{.text = durationText(event.duration), .isNumber = true};
                           }),
                    column(MonitorText::tr("Outcome"), false,
                           [](const Event& event) {
                               return event.hasFailed ? Cell{MonitorText::tr("failed"), Emphasis::Faulty}
                                                      : Cell{MonitorText::tr("read")};
                           }),
                    column(MonitorText::tr("Owner"), false,
                           [](const Event& event) {
                               return event.owner.empty() ? Cell{MonitorText::tr("the file"), Emphasis::Muted}
                                                          : Cell{session::nameText(event.owner)};
                           })},
        .key = [rows](std::size_t item) { return (*rows)[item].number; },
    };
}

Table watchedDatasetTable(const monitor::Recording& recording)
{
    const auto rows = std::make_shared<const std::vector<monitor::RecordedDataset>>(recording.datasets);
    const auto path = [rows](std::size_t item) { return Cell{session::nameText((*rows)[item].state.path)}; };
    const auto shape = [rows](std::size_t item) { return Cell{toQt(shapeText((*rows)[item].state))}; };
    const auto rate = [recent = recentPart(recording.timeline)](std::size_t item) {
        return decimalCell(recent.perSecond(recent.rows(item)), 1);
    };
    const auto problem = [rows](std::size_t item) { return Cell{toQt((*rows)[item].state.problem), Emphasis::Faulty}; };
    return {.size = rows->size(),
            .columns = {{MonitorText::tr("Dataset"), path},
                        {MonitorText::tr("Shape"), shape},
                        {.title = MonitorText::tr("Rows/s"), .cell = rate, .isNumber = true},
                        {MonitorText::tr("Problem"), problem}},
            .isShown = [rows](std::size_t item) { return (*rows)[item].isWatched; }};
}

Table noteTable(const monitor::Recording& recording)
{
    const auto rows = std::make_shared<const std::vector<monitor::Note>>(recording.notes);
    const auto time = [rows](std::size_t item) { return decimalCell((*rows)[item].time.count(), 1); };
    const auto status = [rows](std::size_t item) {
        const std::string& text = (*rows)[item].status.text;
        return Cell{text.empty() ? MonitorText::tr("The file reads well again.") : toQt(text)};
    };
    return {
        rows->size(),
        {{.title = MonitorText::tr("Time (s)"), .cell = time, .isNumber = true}, {MonitorText::tr("Status"), status}}};
}

Table watchedFileTable(const monitor::Recording& recording)
{
    if (!recording.file)
        return factTable({});
    const monitor::FileState& file = *recording.file;
    return factTable({
        {MonitorText::tr("Size"), {toQt(describeSize(file))}},
        {MonitorText::tr("Write flags"),
         {.text = toQt(file.flags),
          .toolTip = toQt(file.flags) + '\n' +
                     MonitorText::tr("A writer that died leaves its flags set, so they cannot show that it lives.")}},
        {MonitorText::tr("Last write"), {sinceText(recording, recording.lastWrite)}},
        {MonitorText::tr("Last growth"), {sinceText(recording, recording.lastGrowth)}},
    });
}

} // namespace h5loupe::items
