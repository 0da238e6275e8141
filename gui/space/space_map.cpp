#include "gui/space/space_map.h"

#include "gui/widgets/chart_image.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/theme.h"
#include "model/session/display.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace h5loupe::gui
{
namespace
{

using format::Address;

constexpr double smallestView = 256;

} // namespace

SpaceMap::SpaceMap(QWidget* parent) : ZoomSurface(parent)
{
    setAccessibleName(tr("Map of the file"));
    ChartImage(this).offerInContextMenu();
}

void SpaceMap::showDocument(const session::Document& document, Address selected)
{
    m_emptyText = document.whyNoScan();
    update();
    const session::ScanPointer& scan = document.scan();
    if (scan == nullptr || scan->extents.empty())
        return;
    if (const source::MemberSet* set = document.file()->source()->set(); set && set->bytesBetweenMembers() > 0) {
        m_emptyText = tr("The members of a split set lie too far apart for one map. The tables count them all.");
        return;
    }
    const scan::ObjectIndex object = selected.isDefined() ? scan->find(selected) : scan::ObjectIndex::None;
    const bool wasWhole = m_view.size == m_drawing.length;
    m_selected = object;
    m_drawing.scan = scan;
    m_drawing.digest = document.digest();
    m_drawing.finds =
        document.finds() != nullptr ? document.finds() : std::make_shared<const std::vector<rescue::Find>>();
    m_drawing.fileEnd = scan->extents.back().bytes.end();
    // A stored end far beyond that is more likely damaged than true, and would leave no room for the file.
    const Address storedEnd = document.file()->superblock().storedEnd;
    m_drawing.length = storedEnd > m_drawing.fileEnd && storedEnd.value / 20 < m_drawing.fileEnd.value
                           ? storedEnd.value
                           : m_drawing.fileEnd.value;
    if (wasWhole)
        showAll();
    else
        setView(static_cast<double>(m_view.start.value), static_cast<double>(m_view.size));
}

QPointF SpaceMap::positionOf(Address address) const
{
    return m_drawing.space.bins.empty() ? QPointF()
                                        : QRectF(m_drawing.grid.cell(m_drawing.space.binAt(address))).center();
}

void SpaceMap::zoomAt(QPointF anchor, double factor)
{
    if (m_drawing.space.bins.empty())
        return;
    m_cursor = m_drawing.grid.binAt(anchor);
    const double share = static_cast<double>(m_cursor) / static_cast<double>(m_drawing.grid.size() - 1);
    const auto size = static_cast<double>(m_view.size);
    const double newSize = std::max(size / factor, smallestView);
    setView(static_cast<double>(m_view.start.value) + share * (size - newSize), newSize);
}

void SpaceMap::showAll()
{
    setView(0, static_cast<double>(m_drawing.length));
}

void SpaceMap::pan(QPointF distance)
{
    if (m_drawing.space.bins.empty())
        return;
    const auto size = static_cast<double>(m_view.size);
    const double lines = distance.x() / m_drawing.grid.columns() + distance.y() / m_drawing.grid.lineHeight();
    setView(static_cast<double>(m_view.start.value) - lines * size / m_drawing.grid.lines, size);
}

void SpaceMap::choose(QPointF position)
{
    if (m_drawing.space.bins.empty() || !m_drawing.grid.area.contains(position.toPoint()))
        return;
    m_cursor = m_drawing.grid.binAt(position);
    if (const Address address = m_drawing.addressAt(position); address < m_drawing.fileEnd)
        emit addressChosen(address);
}

QString SpaceMap::describe(QPointF position) const
{
    return m_drawing.describe(position);
}

QPointF SpaceMap::focusPoint() const
{
    return m_drawing.space.bins.empty() ? QPointF() : QRectF(m_drawing.grid.cell(m_cursor)).center();
}

void SpaceMap::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    if (m_drawing.space.bins.empty()) {
        painter.end();
        paintEmptyText(this, m_drawing.scan == nullptr ? m_emptyText : QString());
        return;
    }
    m_drawing.paint(painter, palette());
    if (hasFocus())
        painter.fillRect(m_drawing.grid.cell(m_cursor).adjusted(0, -3, 1, 3), palette().text());
}

void SpaceMap::resizeEvent(QResizeEvent*)
{
    rebin();
}

void SpaceMap::keyPressEvent(QKeyEvent* event)
{
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 8;
    const QHash<int, int> steps{{Qt::Key_Left, -stride},
                                {Qt::Key_Right, stride},
                                {Qt::Key_Up, -m_drawing.grid.columns()},
                                {Qt::Key_Down, m_drawing.grid.columns()}};
    const bool hasCells = !m_drawing.space.bins.empty();
    if (const int step = steps.value(event->key()); hasCells && step != 0) {
        const int target = static_cast<int>(m_cursor) + step;
        if (target >= 0 && std::cmp_less(target, m_drawing.grid.size()))
            m_cursor = static_cast<std::size_t>(target);
        else
            pan({static_cast<double>(-step), 0});
        setAccessibleDescription(describe(focusPoint()));
        update();
    } else if (hasCells && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        choose(focusPoint());
    } else if (hasCells && event == QKeySequence::Copy) {
        copyToClipboard(describe(focusPoint()));
    } else {
        ZoomSurface::keyPressEvent(event);
    }
}

void SpaceMap::setView(double start, double size)
{
    m_view.size = size >= static_cast<double>(m_drawing.length) ? m_drawing.length : static_cast<std::uint64_t>(size);
    m_view.start = {
        std::min(static_cast<std::uint64_t>(std::max(std::round(start), 0.0)), m_drawing.length - m_view.size)};
    rebin();
    emit viewChanged();
}

void SpaceMap::rebin()
{
    if (m_drawing.scan == nullptr)
        return;
    const int gutter = QFontMetrics(fixedFont()).horizontalAdvance(session::addressText({m_drawing.length})) + 16;
    const MapGrid grid = MapGrid::within(rect().adjusted(gutter, 6, -8, -4), fontMetrics().height());
    m_binning.start(
        [scan = m_drawing.scan, finds = m_drawing.finds, view = m_view, grid,
         selected = m_selected](const std::stop_token& stop) {
            return session::binSpace(*scan, *finds, view, grid.size(), selected, stop);
        },
        [this, grid](session::SpaceBins space) {
            m_drawing.grid = grid;
            m_drawing.space = std::move(space);
            m_cursor = std::min(m_cursor, grid.size() - 1);
            update();
        });
}

} // namespace h5loupe::gui
