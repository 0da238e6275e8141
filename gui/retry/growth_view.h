#pragma once

#include "gui/retry/recording_view.h"

namespace h5loupe::gui
{

/// The watched datasets and the file: their sizes now and over time.
class GrowthView : public RecordingView
{
    Q_OBJECT

public:
    explicit GrowthView(QWidget* parent = nullptr);

    void display(const monitor::Recording& recording) override;

signals:
    /// It needs display() to be called again.
    void outdated();

private:
    LineChart* m_rows;
    TableView* m_datasets;
    LineChart* m_size;
    TableView* m_file;
};

} // namespace h5loupe::gui
