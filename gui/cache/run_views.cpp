#include "gui/cache/run_views.h"

#include "gui/charts/line_chart.h"
#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/item_views.h"
#include "gui/widgets/layouts.h"
#include "model/items/cache_tables.h"
#include "model/items/live_table_model.h"
#include "model/session/display.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QShortcut>
#include <QTabWidget>

namespace h5loupe::gui
{
namespace
{

using session::LabRun;
using session::LabRuns;

/// More could not be told apart.
constexpr std::size_t mostComparedRuns = 4;

QString durationLabel(double seconds)
{
    return session::toQt(cache::formatDuration(seconds));
}

AxisStyle memoryAxis(const QString& title)
{
    return {.title = title,
            .format = [](double bytes) { return session::bytesText(static_cast<std::uint64_t>(std::max(bytes, 0.0))); },
            .isBinary = true,
            .isWhole = true};
}

template <typename Number>
LineSeries cacheSeries(const QString& name, const LabRun& run, Number cache::CacheState::* measure)
{
    LineSeries series{name};
    for (const cache::Sample& sample : run.samples())
        series.points.emplace_back(sample.seconds, static_cast<double>(sample.state.*measure));
    return series;
}

} // namespace

CacheRunViews::CacheRunViews(session::CacheLab* lab, QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      m_lab(lab),
      m_runs(new items::LiveTableModel(this)),
      m_differences(new items::LiveTableModel(this)),
      m_tabs(new QTabWidget(this)),
      m_runsView(new TableView(tr("Runs"), this)),
      m_differencesView(new TableView(tr("Differences between runs"))),
      m_sizes(new LineChart),
      m_hitRates(new LineChart),
      m_tradeOff(new LineChart)
{
    m_tabs->setObjectName("cacheViews");
    m_tabs->setAccessibleName(tr("Views of the selected runs"));
    m_tabs->setDocumentMode(true);
    QWidget* overTime = makeTimeCharts();
    QWidget* tradeOff = makeTradeOffChart();
    m_tabs->addTab(overTime, tr("Over time"));
    m_tabs->addTab(tradeOff, tr("Time against memory"));
    m_tabs->addTab(m_differencesView, tr("Differences"));

    m_differencesView->setObjectName("cacheDifferences");
    m_differencesView->setModel(m_differences);
    m_runsView->setObjectName("cacheRuns");
    m_runsView->setModel(m_runs);
    m_runsView->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_runsView->setEmptyText(tr("No runs yet. Select several here to compare them."));
    for (TableView* view : {m_runsView, m_differencesView}) {
        view->setItemDelegate(new CellDelegate(view));
        view->horizontalHeader()->setStretchLastSection(false);
    }
    setChildrenCollapsible(false);
    setStretchFactor(0, 2);
    setStretchFactor(1, 1);
    setSizes({2000, 1200});

    connect(lab, &session::CacheLab::runsChanged, this, &CacheRunViews::showRuns);
    connect(lab, &session::CacheLab::runStarted, this, [this, overTime, tradeOff](const LabRun& run) {
        selectWithBaseline(run);
        m_tabs->setCurrentWidget(run.tuning == 0 ? overTime : tradeOff);
    });
    connect(lab, &session::CacheLab::tuningFinished, this,
            [this](const LabRun& chosen) { selectWithBaseline(chosen); });
    connect(m_runsView->selectionModel(), &QItemSelectionModel::selectionChanged, this, &CacheRunViews::showSelection);
    connect(m_runsView, &TableView::menuRequested, this, &CacheRunViews::addRunActions);
    connect(m_runsView, &TableView::activated, this,
            [this](const QModelIndex& index) { emit settingsChosen(m_shown.at(index.row())->run.config); });
    new QShortcut(QKeySequence::Delete, m_runsView, [this] { m_lab->remove(selectedRuns()); }, Qt::WidgetShortcut);
    showRuns();
}

QWidget* CacheRunViews::makeTimeCharts()
{
    m_sizes->setObjectName("cacheSizeChart");
    m_sizes->setValueAxis(memoryAxis({}));
    m_sizes->setEmptyText(tr("Press Run to watch the cache fill and resize."));
    m_hitRates->setObjectName("cacheHitRateChart");
    m_hitRates->setTitle(tr("Hit rate within each epoch"));
    m_hitRates->setValueAxis({.format = [](double rate) { return tr("%1%").arg(100 * rate); }});
    m_hitRates->setEmptyText(tr("Press Run to watch the hit rate."));

    auto* charts = new QWidget;
    QHBoxLayout* row = tightRow(charts);
    row->addWidget(m_sizes, 3);
    row->addWidget(m_hitRates, 2);
    for (LineChart* chart : {m_sizes, m_hitRates})
        chart->setXAxis({.title = tr("time since the start"), .format = durationLabel});
    return charts;
}

QWidget* CacheRunViews::makeTradeOffChart()
{
    m_tradeOff->setObjectName("cacheTradeOffChart");
    m_tradeOff->setTitle(tr("Time per operation against peak memory"));
    m_tradeOff->setXAxis(memoryAxis(tr("peak memory")));
    m_tradeOff->setEmptyText(tr("Press Tune to try other sizes and resizing policies. Lower left is better."));
    return m_tradeOff;
}

LabRuns CacheRunViews::selectedRuns() const
{
    LabRuns selected;
    for (int row = 0; row < m_runs->rowCount(); ++row) {
        const auto run = std::ranges::find(m_shown, m_runs->keyAt(row), [](const auto& each) { return each->number; });
        if (run != m_shown.end() && m_runsView->selectionModel()->isRowSelected(row))
            selected.push_back(*run);
    }
    return selected;
}

void CacheRunViews::addRunActions(QMenu* menu, const QModelIndex& index)
{
    if (!index.isValid())
        return;
    menu->addAction(tr("&Use These Settings"), this,
                    [this, config = m_shown.at(index.row())->run.config] { emit settingsChosen(config); });
    menu->addAction(tr("&Remove"), this, [this] { m_lab->remove(selectedRuns()); })->setEnabled(!m_lab->isBusy());
}

/// The baseline is the latest run of the default on the same work.
void CacheRunViews::selectWithBaseline(const LabRun& run)
{
    QItemSelectionModel* selection = m_runsView->selectionModel();
    QModelIndex baseline;
    QModelIndex own;
    for (int row = 0; row < std::ssize(m_shown); ++row) {
        const LabRun& other = *m_shown[row];
        if (other.number == run.number)
            own = m_runs->index(row, 0);
        else if (other.didSameWorkAs(run) && other.run.config == cache::Config())
            baseline = m_runs->index(row, 0);
    }
    selection->setCurrentIndex(own, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    selection->select(baseline, QItemSelectionModel::Select | QItemSelectionModel::Rows);
    m_runsView->scrollTo(baseline, QAbstractItemView::PositionAtTop);
    m_runsView->scrollTo(own);
}

void CacheRunViews::showRuns()
{
    m_shown = m_lab->runs();
    m_runs->setTable(items::CacheTables::runs(m_shown));
    m_runsView->resizeColumnsToContents();
    showSelection();
}

void CacheRunViews::showSelection()
{
    LabRuns selected = selectedRuns();
    m_sizes->setTitle(selected.size() > mostComparedRuns
                          ? tr("Cache limit and contents of the first %1 selected").arg(mostComparedRuns)
                          : tr("Cache limit and contents"));
    selected.resize(std::min(selected.size(), mostComparedRuns));
    m_differences->setTable(items::CacheTables::differences(selected));
    m_differencesView->resizeColumnsToContents();
    m_differencesView->setEmptyText(selected.empty()       ? tr("Select two runs below to see which fields differ.")
                                    : selected.size() == 1 ? tr("This run used the default. Select another to compare.")
                                                           : tr("These runs used the same settings."));
    if (selected.empty() && !m_shown.empty())
        selected.push_back(m_shown.back());
    showOverTime(selected);
    showTradeOff(selected);
}

void CacheRunViews::showOverTime(const LabRuns& selected)
{
    using cache::CacheState;
    std::vector<LineSeries> sizes;
    std::vector<LineSeries> hitRates;
    for (const auto& run : selected) {
        sizes.push_back(cacheSeries(tr("Run %1 limit").arg(run->number), *run, &CacheState::limitBytes));
        sizes.push_back(cacheSeries(tr("Run %1 contents").arg(run->number), *run, &CacheState::contentBytes));
        hitRates.push_back(cacheSeries(tr("Run %1").arg(run->number), *run, &CacheState::hitRate));
    }
    m_sizes->setSeries(std::move(sizes));
    m_hitRates->setSeries(std::move(hitRates));
}

void CacheRunViews::showTradeOff(const LabRuns& selected)
{
    std::vector<LineSeries> series;
    std::optional<MarkedPoint> mark;
    LineSeries others{tr("Other settings"), {}, LineSeries::Style::Dots};
    double fastest = std::numeric_limits<double>::infinity();
    double slowest = 0;
    for (const auto& each : m_shown) {
        if (each->run.trials.empty() || !each->didSameWorkAs(*selected.back()))
            continue;
        const cache::Trial& trial = each->run.typical();
        const QPointF point(static_cast<double>(trial.peakMemoryBytes), trial.secondsPerOperation());
        fastest = std::min(fastest, point.y());
        slowest = std::max(slowest, point.y());
        if (each->run.config == cache::Config())
            mark = {point, tr("default")};
        if (each->isRecommended || std::ranges::find(selected, each) != selected.end())
            series.push_back({each->isRecommended ? tr("%1 (recommended)").arg(each->title()) : each->title(),
                              {point},
                              LineSeries::Style::Dots});
        else
            others.points.push_back(point);
    }
    // First, so that the named runs are drawn over them.
    if (!others.points.empty())
        series.insert(series.begin(), std::move(others));
    m_tradeOff->setValueAxis(
        {.title = tr("time per operation"), .format = durationLabel, .isLogarithmic = slowest > 10 * fastest});
    m_tradeOff->setSeries(std::move(series));
    m_tradeOff->setMarkedPoint(mark);
}

} // namespace h5loupe::gui
