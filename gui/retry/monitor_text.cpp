#include "gui/retry/monitor_text.h"

#include "model/items/monitor_tables.h"
#include "model/session/display.h"

#include <QDateTime>
#include <QLocale>

namespace h5loupe::gui
{
namespace
{

struct MonitorWords {
    Q_DECLARE_TR_FUNCTIONS(h5loupe::gui::MonitorWords)
};

QString loadsText(std::uint64_t loads)
{
    return session::countOfText(loads, "load");
}

QString longestRetriedStall(const monitor::Recording& recording)
{
    std::size_t bin = monitor::stallBinCount - 1;
    while (bin > 0 && recording.retriedStalls.at(bin) == 0)
        --bin;
    return session::toQt(monitor::stallBinLabel(bin));
}

} // namespace

QString summaryText(const monitor::Recording& recording, const QString& activity)
{
    using session::countText;
    if (recording.source == monitor::Source::Counters)
        return MonitorWords::tr("Retried loads reported: %1").arg(countText(recording.reported.total()));
    if (recording.polls == 0)
        return activity;
    const QString totals = MonitorWords::tr("%1, %2  ·  %3 polls  ·  %4 retried, %5 failed  ·  %6")
                               .arg(activity, items::durationText(floor<std::chrono::seconds>(recording.duration)),
                                    countText(recording.polls), countText(recording.observed.total()),
                                    countText(recording.failedReads()), session::toQt(describeGrowth(recording)));
    const std::string worst = describeWorstKind(recording);
    return worst.empty() ? totals : totals + QStringLiteral("  ·  ") + session::toQt(worst).left(300);
}

Meaning meaningForReader(const monitor::Recording& recording)
{
    if (recording.source == monitor::Source::Counters) {
        return {Tone::Info, MonitorWords::tr("The program repeated %1, which cost time but no data; libhdf5 counts "
                                             "neither B-trees nor loads that failed.")
                                .arg(loadsText(recording.reported.total()))};
    }
    if (recording.failedReads() > 0) {
        return {Tone::Error, MonitorWords::tr("A reader gets errors: %1 failed, as a block is damaged or stayed half "
                                              "written through every attempt.")
                                 .arg(loadsText(recording.failedReads()))};
    }
    if (recording.observed.total() > 0) {
        return {Tone::Info, MonitorWords::tr("A reader loses time but no data: %1 met a half-written block and "
                                             "succeeded on a retry, the slowest after %2.")
                                .arg(loadsText(recording.observed.total()), longestRetriedStall(recording))};
    }
    // A file that does not open has no retries either, and that is no good news.
    if (recording.polls == 0 || !recording.status.text.empty())
        return {};
    return {Tone::Good, MonitorWords::tr("A reader at this pace is not held up: no load has needed a retry.")};
}

QString originText(const monitor::Recording& recording, const QString& fileName)
{
    if (recording.source == monitor::Source::Counters)
        return MonitorWords::tr("Showing %1: another program's retry counters.").arg(fileName);
    const QDateTime started = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(recording.startedAt));
    return MonitorWords::tr("Showing %1: a recording of %2, started %3.")
        .arg(fileName, recording.isDemo() ? MonitorWords::tr("a demo") : session::nameText(recording.path).left(300),
             QLocale().toString(started, QLocale::ShortFormat));
}

QString demoText(const session::Demo& demo, const QString& problem)
{
    if (!demo.hasFile())
        return MonitorWords::tr("The demo is over, and its scratch file has been removed.");
    if (!demo.isWriting())
        return problem.isEmpty() ? MonitorWords::tr("The demo's writer has finished and closed its file.") : problem;
    if (demo.kind() == monitor::Source::TearingDemo)
        return MonitorWords::tr(
            "Demo: a real writer appends to a scratch file, and tears its blocks on purpose for up to 15 ms.");
    return MonitorWords::tr(
        "Demo: a healthy writer appends to a scratch file at full speed. Any retries are natural ones.");
}

} // namespace h5loupe::gui
