#pragma once

#include "gui/charts/axis_scale.h"
#include "gui/widgets/chart_image.h"

#include <QWidget>

class QCategoryAxis;
class QChart;
class QChartView;

namespace h5loupe::gui
{

/// What all charts share: the palette's colours, an empty state, tooltips, copying and export.
/// All text given to a chart is plain text.
class Chart : public QWidget
{
    Q_OBJECT

public:
    /// Also the accessible name.
    void setTitle(const QString& title);
    QString title() const { return m_title; }

    /// Shown over the chart while it has no data.
    void setEmptyText(const QString& text);
    virtual bool isEmpty() const = 0;

    /// The axis of the values: the height of bars and points.
    void setValueAxis(AxisStyle style);
    void setLogScale(bool isLogarithmic);

    /// The values, separated by tabs.
    virtual QString toText() const = 0;

    ChartImage image();

    QSize sizeHint() const override { return {420, 260}; }
    QSize minimumSizeHint() const override { return {200, 140}; }

protected:
    explicit Chart(QWidget* parent);

    /// Builds the series and axes again, after the data, scale or palette changed.
    void refresh();
    virtual void populate() = 0;
    /// Positions are in the widget's coordinates, which are also the chart's.
    virtual void paintOverlay(QPainter& painter) const = 0;
    virtual QString toolTipAt(QPointF position) const = 0;

    QChart& chart() const;
    const AxisStyle& valueAxis() const { return m_valueAxis; }
    QColor seriesColour(qsizetype index) const;
    /// As many ticks as the chart has room for along that direction.
    AxisScale scaleFor(const AxisStyle& style, const std::vector<double>& values, Qt::Orientation direction) const;
    QCategoryAxis* addNumberAxis(const AxisStyle& style, const AxisScale& scale, Qt::Alignment side) const;

    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class View;

    void applyPalette();
    void paintForeground(QPainter& painter) const;
    void paintAll(QPainter& painter);

    QChartView* m_view;
    QString m_title;
    QString m_emptyText;
    AxisStyle m_valueAxis;
};

} // namespace h5loupe::gui
