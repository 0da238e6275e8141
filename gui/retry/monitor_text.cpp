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

QString originText(const monitor::Recording& recording, const QString& fileName)
{
    if (recording.source == monitor::Source::Counters)
        return MonitorWords::tr("Showing %1: another program's retry counters.").arg(fileName);
    const QDateTime started = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(recording.startedAt));
    return MonitorWords::tr("Showing %1: a recording of %2, started %3.")
        .arg(fileName, recording.isDemo() ? MonitorWords::tr("a demo") : session::nameText(recording.path).left(300),
             QLocale().toString(started, QLocale::ShortFormat));
}

} // namespace h5loupe::gui
