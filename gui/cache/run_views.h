#pragma once

#include "model/session/cache_lab.h"

#include <QSplitter>

class QTabWidget;

namespace h5loupe::items
{
class LiveTableModel;
}

namespace h5loupe::gui
{

class LineChart;
class TableView;

/// The table of a lab's runs, and the charts and differences of those that are selected in it.
class CacheRunViews : public QSplitter
{
    Q_OBJECT

public:
    explicit CacheRunViews(session::CacheLab* lab, QWidget* parent = nullptr);

    /// In the table's order.
    session::LabRuns selectedRuns() const;

signals:
    void settingsChosen(const h5loupe::cache::Config& config);

private:
    QWidget* makeTimeCharts();
    QWidget* makeTradeOffChart();
    void addRunActions(QMenu* menu, const QModelIndex& index);
    void selectWithBaseline(const session::LabRun& run);
    void showRuns();
    void showSelection();
    void showOverTime(const session::LabRuns& selected);
    void showTradeOff(const session::LabRuns& selected);

    session::CacheLab* m_lab;
    /// What the table shows, row by row.
    session::LabRuns m_shown;
    items::LiveTableModel* m_runs;
    items::LiveTableModel* m_differences;
    QTabWidget* m_tabs;
    TableView* m_runsView;
    TableView* m_differencesView;
    LineChart* m_sizes;
    LineChart* m_hitRates;
    LineChart* m_tradeOff;
};

} // namespace h5loupe::gui
