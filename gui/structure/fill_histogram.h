#pragma once

#include "model/browse/index_tree.h"

#include <QWidget>

namespace h5loupe::gui
{

/// An index's nodes by their fill, with the thresholds at which the library merges and splits them.
class FillHistogram : public QWidget
{
    Q_OBJECT

public:
    explicit FillHistogram(QWidget* parent = nullptr);

    void showStatistics(const browse::IndexStatistics& statistics);

    QSize sizeHint() const override { return {200, 5 * fontMetrics().height()}; }
    QSize minimumSizeHint() const override { return {120, 3 * fontMetrics().height() + 4}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    browse::IndexStatistics m_statistics;
};

} // namespace h5loupe::gui
