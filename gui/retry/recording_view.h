#pragma once

#include "model/monitor/recording.h"

#include <QWidget>

namespace h5loupe::items
{
class LiveTableModel;
struct Table;
} // namespace h5loupe::items

namespace h5loupe::gui
{

class Chart;
class LineChart;
class TableView;

/// One tab of the monitor.
class RecordingView : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    virtual void display(const monitor::Recording& recording) = 0;

protected:
    /// A table with a LiveTableModel.
    TableView* makeTable(const QString& objectName, const QString& accessibleName);
    static items::LiveTableModel& modelOf(const TableView* view);
    /// Columns widen to fit, and never narrow again, so that they hold still.
    static void fill(TableView* view, items::Table table);

    /// Has the recording's time as its x axis.
    LineChart* makeTimeChart(const QString& objectName);
    static QList<QPointF> overTime(const monitor::Timeline& timeline,
                                   const std::function<double(const monitor::Period&)>& value);

    /// A demo is marked in the title, so that the mark stays on an exported picture.
    static void entitle(Chart* chart, const QString& title, const monitor::Recording& recording);

    /// Why a view is empty: `whileWatching`, unless there were no polls to fill it.
    static QString whyEmpty(const monitor::Recording& recording, const QString& whileWatching);
};

} // namespace h5loupe::gui
