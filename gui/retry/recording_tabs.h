#pragma once

#include "model/monitor/recording.h"

#include <QTabWidget>

class QMenu;

namespace h5loupe::gui
{

class HistogramView;

/// The four views of a recording. Only the one in front is drawn.
class RecordingTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit RecordingTabs(QWidget* parent = nullptr);

    void display(const monitor::Recording& recording);
    void clearFilter();
    /// It switches all the charts.
    QAction* logScale() const { return m_logScale; }
    /// An entry for each chart, which brings it to the front and saves it as a picture.
    void addChartExports(QMenu* menu);

signals:
    /// It needs display() to be called again.
    void outdated();
    void eventChosen(const h5loupe::monitor::Event& event);
    /// The chart in front is about to be saved, so it must be displayed at once, even if it is out of sight.
    void exportBegun();

private:
    HistogramView* m_histograms;
    QAction* m_logScale;
};

} // namespace h5loupe::gui
