#include "gui/retry/recording_tabs.h"

#include "gui/charts/chart.h"
#include "gui/retry/growth_view.h"
#include "gui/retry/histogram_view.h"
#include "gui/retry/slot_view.h"
#include "gui/retry/time_view.h"

#include <QCheckBox>
#include <QMenu>

namespace h5loupe::gui
{

RecordingTabs::RecordingTabs(QWidget* parent)
    : QTabWidget(parent), m_histograms(new HistogramView), m_logScale(new QAction(tr("&Log Scale"), this))
{
    auto* time = new TimeView;
    auto* growth = new GrowthView;
    auto* logScale = new QCheckBox(tr("Log scale"));
    setObjectName("monitorTabs");
    setAccessibleName(tr("Views of the recording"));
    addTab(m_histograms, tr("Histograms"));
    addTab(time, tr("Over Time"));
    addTab(growth, tr("Growth"));
    addTab(new SlotView, tr("Table"));
    logScale->setObjectName("logScale");
    setCornerWidget(logScale);
    m_logScale->setCheckable(true);

    connect(logScale, &QCheckBox::toggled, m_logScale, &QAction::setChecked);
    connect(m_logScale, &QAction::toggled, logScale, &QCheckBox::setChecked);
    for (Chart* chart : findChildren<Chart*>())
        connect(m_logScale, &QAction::toggled, chart, &Chart::setLogScale);
    connect(this, &QTabWidget::currentChanged, this, &RecordingTabs::outdated);
    connect(growth, &GrowthView::outdated, this, &RecordingTabs::outdated);
    connect(m_histograms, &HistogramView::outdated, this, &RecordingTabs::outdated);
    connect(m_histograms, &HistogramView::eventChosen, this, &RecordingTabs::eventChosen);
    connect(time, &TimeView::eventsRequested, this,
            [this](const monitor::EventFilter& filter, const QString& description) {
                setCurrentWidget(m_histograms);
                m_histograms->filterEvents(filter, description);
            });
}

void RecordingTabs::display(const monitor::Recording& recording)
{
    static_cast<RecordingView*>(currentWidget())->display(recording);
}

void RecordingTabs::clearFilter()
{
    m_histograms->clearFilter();
}

void RecordingTabs::addChartExports(QMenu* menu)
{
    for (int tab = 0; tab < count(); ++tab) {
        // Displaying gives the charts their titles.
        static_cast<RecordingView*>(widget(tab))->display(monitor::Recording());
        for (Chart* chart : widget(tab)->findChildren<Chart*>()) {
            menu->addAction(tr("%1…").arg(chart->title()), this, [this, tab, chart] {
                setCurrentIndex(tab);
                emit exportBegun();
                chart->image().askAndSave();
            });
        }
    }
}

} // namespace h5loupe::gui
