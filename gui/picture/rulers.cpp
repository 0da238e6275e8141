#include "gui/picture/rulers.h"

#include "gui/charts/axis_scale.h"
#include "model/session/display.h"

#include <QPainter>

#include <cmath>

namespace h5loupe::gui
{
namespace
{

constexpr int rulerTickLength = 4;

/// Round indexes, at most about `most`.
std::vector<std::uint64_t> indexTicks(picture::Span span, int most)
{
    const std::uint64_t least = span.count / static_cast<std::uint64_t>(std::max(most, 2));
    std::uint64_t step = 1;
    for (int turn = 0; step <= least && step < span.count / 2; ++turn)
        step = turn % 3 == 1 ? step / 2 * 5 : step * 2;
    std::vector<std::uint64_t> ticks;
    for (std::uint64_t tick = (span.first + step - 1) / step * step; span.contains(tick); tick += step)
        ticks.push_back(tick);
    return ticks;
}

double shareAlong(picture::Span span, std::uint64_t index)
{
    return (static_cast<double>(index - span.first) + 0.5) / static_cast<double>(span.count);
}

/// Both ends, and the round numbers between them that leave room for their labels.
std::vector<double> numberTicks(const picture::Scale& scale, int length, int lineHeight, Ramp ramp)
{
    std::vector<double> ticks{scale.low()};
    if (scale.high() == scale.low())
        return ticks;
    ticks.push_back(scale.high());
    // Past these, the steps of an axis overflow or vanish.
    if (const double width = scale.high() - scale.low(); width > 1e300 || width < 1e-300)
        return ticks;
    const AxisStyle style{.isLogarithmic = scale.isLogarithmic(),
                          .isBinary = ramp == Ramp::Sizes,
                          .isWhole = ramp == Ramp::Counts,
                          .startsAtZero = false};
    const AxisScale axis(style, ticks, length / (2 * lineHeight));
    for (const double tick : axis.ticks()) {
        const double share = scale.shareOf(tick);
        if (std::min(share, 1 - share) * length > lineHeight)
            ticks.push_back(tick);
    }
    return ticks;
}

QString tickText(double number, const picture::Scale& scale)
{
    const double size = std::max(std::abs(scale.low()), std::abs(scale.high()));
    const double width = scale.high() - scale.low();
    const int digits = width > 0 && size / width > 100 ? 7 : 4;
    return std::abs(number) >= 1000 && std::abs(number) < 1e7 && width >= 20 ? QString::number(number, 'f', 0)
                                                                             : QString::number(number, 'g', digits);
}

void paintLeftLabel(QPainter& painter, int edge, int y, const QString& text)
{
    painter.drawLine(edge - rulerTickLength, y, edge - 1, y);
    painter.drawText(QRect(0, y - 20, edge - rulerTickLength - 3, 40), Qt::AlignRight | Qt::AlignVCenter, text);
}

} // namespace

void paintColumnRuler(QPainter& painter, const QRect& plot, picture::Span columns)
{
    const int room = painter.fontMetrics().horizontalAdvance(QString::number(columns.end())) + 24;
    for (const std::uint64_t tick : indexTicks(columns, std::min(plot.width() / room, 10))) {
        const int x = plot.left() + static_cast<int>(shareAlong(columns, tick) * plot.width());
        painter.drawLine(x, plot.bottom() + 1, x, plot.bottom() + rulerTickLength);
        painter.drawText(QRect(x - room, plot.bottom() + rulerTickLength + 1, 2 * room, 40),
                         Qt::AlignHCenter | Qt::AlignTop, QString::number(tick));
    }
}

void paintRowRuler(QPainter& painter, const QRect& plot, picture::Span rows)
{
    for (const std::uint64_t tick :
         indexTicks(rows, std::min(plot.height() / (2 * painter.fontMetrics().height()), 10)))
        paintLeftLabel(painter, plot.left(), plot.top() + static_cast<int>(shareAlong(rows, tick) * plot.height()),
                       QString::number(tick));
}

void paintAxisNames(QPainter& painter, const QRect& plot, const picture::Plane& plane)
{
    const int line = painter.fontMetrics().height();
    const int left = line + painter.fontMetrics().horizontalAdvance(QString::number(plane.rows.end())) + 10;
    const QString name = QObject::tr("axis %1");
    painter.drawText(QRect(plot.left(), plot.bottom() + line + 7, plot.width(), line),
                     int{Qt::AlignCenter} | int{Qt::TextDontClip}, name.arg(plane.columnAxis));
    if (plane.rowAxis)
        paintSideTitle(painter, plot, plot.left() - left, name.arg(*plane.rowAxis));
}

void paintSideTitle(QPainter& painter, const QRect& plot, int x, const QString& title)
{
    painter.save();
    painter.rotate(-90);
    painter.drawText(QRect(-plot.bottom(), x, plot.height(), painter.fontMetrics().height()),
                     int{Qt::AlignCenter} | int{Qt::TextDontClip}, title);
    painter.restore();
}

void paintValueRuler(QPainter& painter, const QRect& plot, const picture::Scale& scale, const QColor& rules)
{
    for (const double tick : numberTicks(scale, plot.height(), painter.fontMetrics().height(), Ramp::Values)) {
        const int y = plot.top() + qRound((1 - scale.shareOf(tick)) * plot.height());
        painter.fillRect(plot.left(), y, plot.width(), 1, rules);
        paintLeftLabel(painter, plot.left(), y, tickText(tick, scale));
    }
}

void paintCellEdges(QPainter& painter, const QRect& plot, const QRectF& first, const picture::Cells& cells,
                    const QColor& color)
{
    constexpr double smallestFramed = 6;
    for (std::uint64_t column = 1; first.width() >= smallestFramed && column < cells.columns.count; ++column) {
        const double x = std::ceil(first.left() + static_cast<double>(column) * first.width());
        if (x > plot.left() && x < plot.right())
            painter.fillRect(QRectF(x - 1, plot.top(), 1, plot.height()), color);
    }
    for (std::uint64_t row = 1; first.height() >= smallestFramed && row < cells.rows.count; ++row) {
        const double y = std::ceil(first.top() + static_cast<double>(row) * first.height());
        if (y > plot.top() && y < plot.bottom())
            painter.fillRect(QRectF(plot.left(), y - 1, plot.width(), 1), color);
    }
}

void paintColorBar(QPainter& painter, const QRect& bar, const picture::Scale& scale, Ramp ramp, const Inks& inks)
{
    const bool isSizes = ramp == Ramp::Sizes;
    for (int y = 0; y < bar.height(); ++y)
        painter.fillRect(bar.left(), bar.bottom() - y, bar.width(), 1, QColor(inks.shade((y + 0.5) / bar.height())));
    for (const double tick : numberTicks(scale, bar.height(), painter.fontMetrics().height(), ramp)) {
        const int y = bar.bottom() - qRound(scale.shareOf(tick) * (bar.height() - 1));
        painter.drawLine(bar.right() + 1, y, bar.right() + rulerTickLength, y);
        painter.drawText(QRect(bar.right() + rulerTickLength + 4, y - 20, 200, 40), Qt::AlignVCenter,
                         isSizes ? session::bytesText(static_cast<std::uint64_t>(tick)) : tickText(tick, scale));
    }
}

} // namespace h5loupe::gui
