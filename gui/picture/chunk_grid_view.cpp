#include "gui/picture/chunk_grid_view.h"

#include "gui/picture/drawing.h"
#include "gui/picture/rulers.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/theme.h"
#include "model/session/display.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace h5loupe::gui
{

ChunkGridView::ChunkGridView(QString scaleTitle, QString unit, QWidget* parent)
    : QWidget(parent), m_scaleTitle(std::move(scaleTitle)), m_unit(std::move(unit))
{
    setMinimumSize(150, 6 * fontMetrics().height());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChunkGridView::showCells(std::shared_ptr<const picture::Cells> cells, const QString& title)
{
    m_cells = std::move(cells);
    m_text = title;
    setAccessibleDescription(title);
    update();
}

void ChunkGridView::showText(const QString& text)
{
    showCells(nullptr, text);
}

QRect ChunkGridView::plot() const
{
    const QFontMetrics metrics = fontMetrics();
    const picture::Plane& plane = m_cells->plane;
    const int left =
        plane.rowAxis ? metrics.height() + metrics.horizontalAdvance(QString::number(plane.rows.end())) : 0;
    const int right = metrics.horizontalAdvance(QString::number(std::max(m_cells->range.high, 0.0), 'f', 0));
    QRect area = rect().adjusted(left + 10, metrics.height() * 3 / 2 + 2, -right - metrics.height() - 30,
                                 -2 * metrics.height() - 7);
    area.setSize(area.size().expandedTo({8, 8}));
    return area;
}

QString ChunkGridView::describe(QPoint position) const
{
    if (m_cells == nullptr || !plot().contains(position))
        return m_text;
    const QRect area = plot();
    const picture::Plane& plane = m_cells->plane;
    const auto cell = m_cells->cellAt({plane.rows.at(position.y() - area.top(), area.height()),
                                       plane.columns.at(position.x() - area.left(), area.width())});
    if (!cell)
        return {};
    const picture::Spot start = m_cells->startOf(*cell);
    QString place = tr("%1 on axis %2").arg(start.column).arg(plane.columnAxis);
    if (plane.rowAxis)
        place.prepend(tr("%1 on axis %2, ").arg(start.row).arg(*plane.rowAxis));
    return tr("From %1: %2 %3")
        .arg(place, session::countText(static_cast<std::uint64_t>(m_cells->numbers[*cell])), m_unit);
}

bool ChunkGridView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(describe(help->pos())), this);
    return true;
}

void ChunkGridView::paintEvent(QPaintEvent*)
{
    if (m_cells == nullptr)
        return paintEmptyText(this, m_text);
    const QRect area = plot();
    const picture::Plane& plane = m_cells->plane;
    const picture::Scale scale(m_cells->range, false);
    const Inks inks(Ramp::Counts, palette());
    const double ratio = devicePixelRatioF();
    const int line = fontMetrics().height();

    QPainter painter(this);
    painter.drawText(QRect(0, 0, width(), line), Qt::AlignCenter,
                     fontMetrics().elidedText(m_text, Qt::ElideRight, width()));
    painter.drawImage(area, Drawing{m_cells, plane, scale, inks, area.size() * ratio, ratio}.image({}));
    const auto lengthOf = [](const values::Slice& cells, picture::Span span, int pixels) {
        return static_cast<double>(cells.step) / static_cast<double>(span.count) * pixels;
    };
    const QColor edge = blend(mutedColor(palette()), palette().color(QPalette::Base), 0.5);
    paintCellEdges(painter, area,
                   {QPointF(area.topLeft()), QSizeF(lengthOf(m_cells->columns, plane.columns, area.width()),
                                                    lengthOf(m_cells->rows, plane.rows, area.height()))},
                   *m_cells, edge);
    painter.setPen(edge);
    painter.drawRect(area.adjusted(-1, -1, 0, 0));

    painter.setPen(mutedColor(palette()));
    paintColumnRuler(painter, area, plane.columns);
    if (plane.rowAxis)
        paintRowRuler(painter, area, plane.rows);
    paintAxisNames(painter, area, plane);
    if (!m_cells->range.isEmpty()) {
        paintColorBar(painter, {area.right() + 9, area.top(), 10, area.height()}, scale, Ramp::Counts, inks);
        paintSideTitle(painter, area, width() - line, m_scaleTitle);
    }
}

} // namespace h5loupe::gui
