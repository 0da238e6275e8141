#include "gui/picture/plane_view.h"

#include "gui/picture/drawing.h"
#include "gui/picture/rulers.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace h5loupe::gui
{

PlaneView::PlaneView(session::PictureReader* reader, Ramp ramp, QWidget* parent)
    : ZoomSurface(parent), m_reader(reader), m_ramp(ramp)
{
    setMouseTracking(true);
    setMinimumSize(160, 3 * fontMetrics().height() + 8);
    connect(reader, &session::PictureReader::planeChanged, this, [this] {
        if (m_cells != nullptr && m_cells->plane.isSameCut(plane()))
            redraw();
        update();
    });
}

void PlaneView::showCells(std::shared_ptr<const picture::Cells> cells, const picture::Scale& scale,
                          const QString& emptyText)
{
    m_cells = std::move(cells);
    m_scale = scale;
    m_emptyText = emptyText;
    if (m_cells == nullptr)
        m_image = {};
    redraw();
    update();
}

void PlaneView::setCursorSpot(std::optional<picture::Spot> spot)
{
    m_cursor = spot;
    update();
}

QString PlaneView::textAt(picture::Spot spot) const
{
    return m_ramp == Ramp::Values ? m_reader->describeValue(spot) : m_reader->describeChunk(spot);
}

void PlaneView::zoomAt(QPointF anchor, double factor)
{
    if (m_reader->dataset() != nullptr)
        m_reader->setPlane(zoomed(plane(), m_reader->dataset()->shape(), nearestSpot(anchor), factor));
}

void PlaneView::showAll()
{
    if (m_reader->dataset() != nullptr)
        m_reader->setPlane(wholePlane(plane(), m_reader->dataset()->shape()));
}

void PlaneView::pan(QPointF distance)
{
    if (m_reader->dataset() == nullptr)
        return;
    m_unpanned -= QPointF(distance.x() * static_cast<double>(plane().columns.count) / plot().width(),
                          distance.y() * static_cast<double>(plane().rows.count) / plot().height());
    const QPointF whole(std::trunc(m_unpanned.x()), std::trunc(m_unpanned.y()));
    m_unpanned -= whole;
    m_reader->setPlane(picture::moved(plane(), m_reader->dataset()->shape(), whole.y(), whole.x()));
}

void PlaneView::choose(QPointF position)
{
    if (const auto spot = spotAt(position))
        emit clicked(*spot);
}

QString PlaneView::describe(QPointF position) const
{
    const auto spot = spotAt(position);
    return spot ? textAt(*spot) : QString();
}

QPointF PlaneView::focusPoint() const
{
    return m_cursor && plane().contains(*m_cursor) ? centerOf(*m_cursor) : QRectF(plot()).center();
}

/// Elements are square, unless that would leave a sliver.
QRect PlaneView::plot() const
{
    const QFontMetrics metrics = fontMetrics();
    const int labelWidth = metrics.horizontalAdvance("-8.888e+88");
    const int nameRoom = namesAxes() ? metrics.height() : 0;
    const int left =
        plane().rowAxis ? nameRoom + metrics.horizontalAdvance(QString::number(plane().rows.end())) : labelWidth;
    QRect room =
        rect().adjusted(left + 10, metrics.height() / 2 + 1, -labelWidth - 26, -nameRoom - metrics.height() - 7);
    room.setSize(room.size().expandedTo({8, 8}));
    const double aspect = static_cast<double>(plane().columns.count) / static_cast<double>(plane().rows.count);
    if (!plane().rowAxis || aspect > 4 || aspect < 0.25)
        return room;
    const QSize size = QSizeF(aspect, 1).scaled(room.size(), Qt::KeepAspectRatio).toSize();
    return {room.topLeft() + QPoint(room.width() - size.width(), room.height() - size.height()) / 2, size};
}

QRectF PlaneView::rectOf(picture::Span rows, picture::Span columns) const
{
    const auto place = [](picture::Span part, picture::Span whole, int start, int length) {
        const long double unit = static_cast<long double>(length) / whole.count;
        return std::pair<double, double>(start + (static_cast<long double>(part.first) - whole.first) * unit,
                                         part.count * unit);
    };
    const QRect area = plot();
    const auto [x, width] = place(columns, plane().columns, area.left(), area.width());
    const auto [y, height] = place(rows, plane().rows, area.top(), area.height());
    return {x, y, width, height};
}

picture::Spot PlaneView::nearestSpot(QPointF position) const
{
    const auto indexAt = [](picture::Span span, double pixel, int pixels) {
        return span.at(static_cast<std::uint64_t>(std::clamp(pixel, 0.0, pixels - 1.0)), pixels);
    };
    const QRect area = plot();
    return {indexAt(plane().rows, position.y() - area.top(), area.height()),
            indexAt(plane().columns, position.x() - area.left(), area.width())};
}

std::optional<picture::Spot> PlaneView::spotAt(QPointF position) const
{
    return hasImage() && QRectF(plot()).contains(position) ? std::optional(nearestSpot(position)) : std::nullopt;
}

void PlaneView::redraw()
{
    if (m_cells == nullptr || m_cells->plane.rowAxis != plane().rowAxis ||
        m_cells->plane.columnAxis != plane().columnAxis)
        return m_drawing.cancel();
    const double ratio = devicePixelRatioF();
    m_drawing.start(
        [drawing = Drawing{m_cells, plane(), m_scale, Inks(m_ramp, palette()), plot().size() * ratio, ratio},
         isLine = drawsLine()](const std::stop_token& stop) { return isLine ? drawing.line() : drawing.image(stop); },
        [this, view = plane()](QImage image) {
            m_image = std::move(image);
            m_imagePlane = view;
            update();
        });
}

void PlaneView::paintEvent(QPaintEvent*)
{
    if (!hasImage() || m_imagePlane.rowAxis != plane().rowAxis || m_imagePlane.columnAxis != plane().columnAxis)
        return paintEmptyText(this, m_emptyText);
    const QRect area = plot();
    const QColor paper = palette().color(QPalette::Base);
    QPainter painter(this);
    painter.fillRect(area, paper);
    painter.setPen(mutedColor(palette()));
    paintColumnRuler(painter, area, plane().columns);
    if (plane().rowAxis)
        paintRowRuler(painter, area, plane().rows);
    if (namesAxes())
        paintAxisNames(painter, area, plane());
    if (!m_cells->range.isEmpty() && drawsLine())
        paintValueRuler(painter, area.adjusted(0, linePadding, 0, -linePadding), m_scale,
                        blend(palette().color(QPalette::Text), paper, 0.1));
    else if (!m_cells->range.isEmpty())
        paintColorBar(painter, {area.right() + 9, area.top(), 10, area.height()}, m_scale, m_ramp,
                      Inks(m_ramp, palette()));
    painter.setPen(hasFocus() ? palette().color(QPalette::Highlight) : blend(mutedColor(palette()), paper, 0.5));
    painter.drawRect(area.adjusted(-1, -1, 0, 0));

    painter.setClipRect(area);
    // QPainter's fixed-point numbers overflow under an image that is stretched further.
    if (const QRectF target = rectOf(m_imagePlane.rows, m_imagePlane.columns);
        target.intersects(area) && std::max(target.width(), target.height()) < 30'000)
        painter.drawImage(target, m_image);
    if (m_ramp != Ramp::Values && m_reader->sourceMap() == nullptr)
        paintCellEdges(
            painter, area,
            rectOf({m_cells->rows.start, m_cells->rows.step}, {m_cells->columns.start, m_cells->columns.step}),
            *m_cells, paper);
    paintCursor(painter);
}

void PlaneView::paintCursor(QPainter& painter) const
{
    const auto cell = m_cursor && plane().contains(*m_cursor) ? m_cells->cellAt(*m_cursor) : std::nullopt;
    if (!cell)
        return;
    const picture::Spot start = m_cells->startOf(*cell);
    QRectF box = rectOf({start.row, m_cells->rows.step}, {start.column, m_cells->columns.step}) & plot();
    if (drawsLine()) {
        painter.fillRect(QRectF(box.center().x(), box.top(), 1, box.height()), palette().color(QPalette::Text));
        return;
    }
    const QSizeF growth = (box.size().expandedTo({7, 7}) - box.size()) / 2;
    box.adjust(-growth.width(), -growth.height(), growth.width() - 1, growth.height() - 1);
    // One of the two stands out from any colour.
    painter.setPen(QPen(Qt::black, 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(box.toRect());
    painter.setPen(Qt::white);
    painter.drawRect(box.toRect());
}

void PlaneView::resizeEvent(QResizeEvent*)
{
    redraw();
}

void PlaneView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        redraw();
    ZoomSurface::changeEvent(event);
}

void PlaneView::mouseMoveEvent(QMouseEvent* event)
{
    ZoomSurface::mouseMoveEvent(event);
    emit hovered(spotAt(event->position()));
}

void PlaneView::leaveEvent(QEvent*)
{
    emit hovered(std::nullopt);
}

void PlaneView::keyPressEvent(QKeyEvent* event)
{
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    switch (hasImage() ? event->key() : Qt::Key_unknown) {
    case Qt::Key_Left:
        return stepCursor(0, -stride);
    case Qt::Key_Right:
        return stepCursor(0, stride);
    case Qt::Key_Up:
        return stepCursor(-stride, 0);
    case Qt::Key_Down:
        return stepCursor(stride, 0);
    case Qt::Key_PageUp:
        emit frameStepped(-stride);
        break;
    case Qt::Key_PageDown:
        emit frameStepped(stride);
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        emit entered(m_cursor.value_or(picture::Spot{plane().rows.first, plane().columns.first}));
        break;
    default:
        ZoomSurface::keyPressEvent(event);
    }
}

/// By cells. The first key only puts the cursor in the corner.
void PlaneView::stepCursor(int rows, int columns)
{
    if (!m_cursor || !plane().contains(*m_cursor)) {
        emit cursorMoved({plane().rows.first, plane().columns.first});
        return;
    }
    picture::Plane element = plane();
    element.rows = {m_cursor->row};
    element.columns = {m_cursor->column};
    element = picture::moved(element, m_reader->dataset()->shape(), rows * static_cast<double>(m_cells->rows.step),
                             columns * static_cast<double>(m_cells->columns.step));
    emit cursorMoved({element.rows.first, element.columns.first});
}

} // namespace h5loupe::gui
