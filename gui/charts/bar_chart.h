#pragma once

#include "gui/charts/chart.h"

#include <optional>

namespace h5loupe::gui
{

struct BarSeries {
    QString name;
    /// One a category; none below 0.
    std::vector<double> values;

    bool operator==(const BarSeries&) const = default;
};

struct Bars {
    QStringList categories;
    /// Side by side within each category. A legend appears if any has a name.
    std::vector<BarSeries> series;
    /// Longer names of the categories, for tooltips. May be empty.
    QStringList details;

    bool operator==(const Bars&) const = default;
};

/// Bars labelled with their values. The arrow keys move between bars, and Enter clicks one.
class BarChart : public Chart
{
    Q_OBJECT

public:
    /// Qt::Horizontal lays the bars down, first category on top, which suits long names.
    explicit BarChart(QWidget* parent = nullptr, Qt::Orientation orientation = Qt::Vertical);

    void setBars(Bars bars);
    const Bars& bars() const { return m_bars; }
    void setCategoryAxis(const QString& title, int labelAngle = 0);

    /// Where a bar is drawn, in the widget's coordinates.
    QRectF barRect(int category, int series) const;
    void clearSelection();

    bool isEmpty() const override;
    QString toText() const override;

signals:
    void barClicked(int category, int series);

protected:
    void populate() override;
    void paintOverlay(QPainter& painter) const override;
    QString toolTipAt(QPointF position) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Bar {
        int category = 0;
        int series = 0;

        auto operator<=>(const Bar&) const = default;
    };

    double valueOf(Bar bar) const;
    std::vector<Bar> visibleBars() const;
    std::optional<Bar> barAt(QPointF position) const;
    void select(std::optional<Bar> bar);

    Qt::Orientation m_orientation;
    Bars m_bars;
    AxisScale m_scale{{}, {}};
    QString m_categoryTitle;
    int m_labelAngle = 0;
    std::optional<Bar> m_selected;
};

} // namespace h5loupe::gui
