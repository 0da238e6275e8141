#pragma once

#include "gui/retry/recording_view.h"

namespace h5loupe::gui
{

class BarChart;

/// Retries and failed reads per second, the lengths of the stalls, and what happened to the file.
class TimeView : public RecordingView
{
    Q_OBJECT

public:
    explicit TimeView(QWidget* parent = nullptr);

    void display(const monitor::Recording& recording) override;

signals:
    void eventsRequested(const h5loupe::monitor::EventFilter& filter, const QString& description);

private:
    LineChart* m_rates;
    BarChart* m_stalls;
    TableView* m_notes;
};

} // namespace h5loupe::gui
