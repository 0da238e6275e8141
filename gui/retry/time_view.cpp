#include "gui/retry/time_view.h"

#include "gui/charts/bar_chart.h"
#include "gui/charts/line_chart.h"
#include "gui/widgets/item_views.h"
#include "model/items/monitor_tables.h"
#include "model/session/display.h"

#include <QGridLayout>

namespace h5loupe::gui
{

TimeView::TimeView(QWidget* parent)
    : RecordingView(parent),
      m_rates(makeTimeChart("rateChart")),
      m_stalls(new BarChart(this, Qt::Horizontal)),
      m_notes(makeTable("notes", tr("Changes of status")))
{
    m_rates->setValueAxis({.title = tr("loads per second")});
    m_stalls->setObjectName("stallChart");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 4, 4, 4);
    grid->addWidget(m_rates, 0, 0);
    grid->addWidget(m_notes, 1, 0);
    grid->addWidget(m_stalls, 0, 1, 2, 1);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    m_notes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    connect(m_stalls, &BarChart::barClicked, this, [this](int bin, int series) {
        const QString outcome = m_stalls->bars().series[series].name;
        emit eventsRequested({.stallBin = bin, .hasFailed = series == 1},
                             tr("%1, with a stall of %2").arg(outcome, m_stalls->bars().categories[bin]));
    });
}

void TimeView::display(const monitor::Recording& recording)
{
    using monitor::Period;
    entitle(m_rates, tr("Retried and failed loads"), recording);
    m_rates->setEmptyText(whyEmpty(recording, tr("The first second is being counted.")));
    m_rates->setSeries({
        {tr("retried"),
         overTime(recording.timeline, [](const Period& period) { return period.perSecond(period.retried); })},
        {tr("failed"),
         overTime(recording.timeline, [](const Period& period) { return period.perSecond(period.failed); })},
    });

    Bars stalls{.series = {{tr("retried"), {recording.retriedStalls.begin(), recording.retriedStalls.end()}},
                           {tr("failed"), {recording.failedStalls.begin(), recording.failedStalls.end()}, true}}};
    if (recording.failed.empty())
        stalls.series.pop_back();
    for (std::size_t bin = 0; bin < monitor::stallBinCount; ++bin)
        stalls.categories += session::toQt(monitor::stallBinLabel(bin));
    entitle(m_stalls, tr("Loads by length of stall"), recording);
    m_stalls->setEmptyText(whyEmpty(recording, tr("No load has stalled so far.")));
    m_stalls->setBars(stalls);

    m_notes->setVisible(recording.source != monitor::Source::Trace);
    static_cast<QGridLayout*>(layout())->setRowStretch(1, m_notes->isHidden() ? 0 : 1);
    m_notes->setEmptyText(
        whyEmpty(recording, tr("If the file is refused, shortened, replaced or deleted, it is noted here.")));
    fill(m_notes, items::noteTable(recording));
}

} // namespace h5loupe::gui
