#include "gui/retry/retry_bars.h"

#include "model/session/display.h"

#include <QCoreApplication>

#include <algorithm>

namespace h5loupe::gui
{
namespace
{

struct BarWords {
    Q_DECLARE_TR_FUNCTIONS(h5loupe::gui::BarWords)
};

struct SlotRow {
    std::size_t slot = 0;
    QString name;
    QString detail;
    std::uint64_t failed = 0;
};

/// `foldedName` takes the number of empty rows.
RetryBars rankedBars(const monitor::Histogram& histogram, std::vector<SlotRow> rows, const QString& foldedName)
{
    const auto loads = [&](const SlotRow& row) { return histogram.total(row.slot) + row.failed; };
    std::ranges::stable_sort(rows, std::greater(), loads);

    RetryBars ranked;
    Bars& bars = ranked.bars;
    for (std::size_t bin = 0; bin < histogram.bins; ++bin)
        bars.series.push_back({retriesText(bin)});
    BarSeries failed{.name = BarWords::tr("failed"), .isFault = true};
    QStringList folded;
    for (const SlotRow& row : rows) {
        if (loads(row) == 0) {
            folded << row.name;
            continue;
        }
        ranked.slotOfRow.push_back(row.slot);
        bars.categories << row.name;
        bars.details << row.detail;
        for (std::size_t bin = 0; bin < histogram.bins; ++bin)
            bars.series[bin].values.push_back(static_cast<double>(histogram.counts[row.slot][bin]));
        failed.values.push_back(static_cast<double>(row.failed));
    }
    if (ranked.slotOfRow.empty())
        return {};
    if (std::ranges::max(failed.values) > 0)
        bars.series.push_back(std::move(failed));
    if (!folded.isEmpty()) {
        bars.categories << (folded.size() == 1 ? folded.front() : foldedName.arg(folded.size()));
        bars.details << folded.join(", ");
    }
    return ranked;
}

} // namespace

RetryBars reportedBars(const monitor::Recording& recording)
{
    const QStringList contents{BarWords::tr("data blocks"), BarWords::tr("headers")};
    std::vector<SlotRow> rows;
    for (const monitor::Slot& meant : monitor::allSlots()) {
        const std::size_t slot = rows.size();
        const QString number = BarWords::tr("slot %1").arg(slot);
        rows.push_back({slot, std::cmp_less(slot, contents.size()) ? contents[slot] + " (" + number + ')' : number,
                        BarWords::tr("%1: %2\nDocumented as: %3")
                            .arg(number, session::toQt(monitor::trueContentOf(slot)),
                                 session::toQt(monitor::describe(meant.kind)))});
    }
    return rankedBars(recording.reported, std::move(rows), BarWords::tr("%1 other slots"));
}

RetryBars observedBars(const monitor::Recording& recording)
{
    std::vector<SlotRow> rows;
    for (const monitor::Slot& slot : monitor::allSlots()) {
        const auto failed = recording.failed.find(slot.kind);
        rows.push_back({rows.size(), session::toQt(format::infoOf(slot.kind).name),
                        session::toQt(monitor::describe(slot.kind)),
                        failed == recording.failed.end() ? 0 : failed->second});
    }
    return rankedBars(recording.observed, std::move(rows), BarWords::tr("%1 other kinds"));
}

QString retriesText(std::size_t bin)
{
    return BarWords::tr("%1 retries").arg(session::toQt(monitor::binLabel(bin)));
}

} // namespace h5loupe::gui
