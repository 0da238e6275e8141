#pragma once

// Any widget that draws a chart, as a picture to copy or save.

#include <QImage>

#include <functional>

class QPainter;
class QWidget;

namespace h5loupe::gui
{

class ChartImage
{
public:
    using Paint = std::function<void(QPainter&)>;

    /// `paint` draws the chart in the widget's coordinates. Without it, the widget paints itself.
    explicit ChartImage(QWidget* chart, Paint paint = {}) : m_chart(chart), m_paint(std::move(paint)) {}

    /// Twice the size on screen, which stays sharp in a slide.
    QImage toImage() const;
    QByteArray toSvg() const;

    /// SVG if the name ends in .svg, else PNG. It asks and reports as saveTo() does, and returns whether it saved.
    bool save(const QString& path) const;
    void askAndSave() const;

    /// Gives the widget a context menu of its actions, and adds Copy Image and Export to them.
    void offerInContextMenu() const;

private:
    void draw(QPainter& painter) const;

    QWidget* m_chart;
    Paint m_paint;
};

} // namespace h5loupe::gui
