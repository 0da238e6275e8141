#pragma once

#include "gui/retry/recording_view.h"

class QLabel;

namespace h5loupe::gui
{

/// The numbers behind both histograms.
class SlotView : public RecordingView
{
    Q_OBJECT

public:
    explicit SlotView(QWidget* parent = nullptr);

    void display(const monitor::Recording& recording) override;

private:
    QLabel* m_note;
    TableView* m_table;
};

} // namespace h5loupe::gui
