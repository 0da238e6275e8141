#include "gui/structure/index_diagram.h"

#include "gui/picture/inks.h"
#include "gui/structure/diagram_words.h"
#include "gui/widgets/chart_image.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/theme.h"
#include "model/session/display.h"
#include "model/trace/report.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace h5loupe::gui
{
namespace
{

using browse::IndexNode;

constexpr double diagramMargin = 8;

double fillOf(const IndexNode& node)
{
    return node.capacity == 0 ? 0
                              : std::min(static_cast<double>(node.records) / static_cast<double>(node.capacity), 1.0);
}

} // namespace

IndexDiagram::IndexDiagram(QWidget* parent) : ZoomSurface(parent)
{
    setAccessibleName(tr("Diagram of the index"));
    ChartImage(this).offerInContextMenu();
}

void IndexDiagram::showOutline(session::IndexOutline outline, const format::StructureRef& selected)
{
    const bool isOtherIndex = outline.levels.empty() || m_outline.pathTo(outline.levels.front().openNode().ref).empty();
    const bool isOtherNode = !m_selected.isSameStructure(selected);
    m_outline = std::move(outline);
    m_selected = selected;
    if (isOtherIndex) {
        m_gutter = 0;
        showAll();
    }
    widenGutter();
    QPointF shift;
    if (const auto level = selectedLevel(); level && isOtherNode) {
        const QRectF box = rectOf(*level, m_outline.levels[*level].open);
        if (box.right() < canvas().left() || box.left() > canvas().right())
            shift.setX(canvas().center().x() - box.center().x());
        shift.setY(std::max(canvas().top() - box.top(), 0.0) + std::min(canvas().bottom() - box.bottom(), 0.0));
        setAccessibleDescription(nodeSummary(m_outline.levels[*level].openNode()));
    }
    pan(shift);
}

void IndexDiagram::setLevels(std::vector<browse::IndexLevel> levels)
{
    m_levels = std::move(levels);
    widenGutter();
    pan({});
}

QStringList IndexDiagram::captionOf(std::size_t level) const
{
    return rowCaption(m_outline, m_levels, level);
}

void IndexDiagram::widenGutter()
{
    for (std::size_t level = 0; level < m_outline.levels.size(); ++level) {
        for (const QString& line : captionOf(level))
            m_gutter = std::max(m_gutter, fontMetrics().horizontalAdvance(line));
    }
}

void IndexDiagram::setLitPath(std::vector<format::StructureRef> path)
{
    m_litPath = std::move(path);
    update();
}

void IndexDiagram::setDigest(session::DigestPointer digest)
{
    m_digest = std::move(digest);
    update();
}

void IndexDiagram::setReads(session::ReadsPointer reads)
{
    m_reads = std::move(reads);
    update();
}

std::uint64_t IndexDiagram::readsOf(const IndexNode& node) const
{
    if (m_reads == nullptr)
        return 0;
    const auto found = m_reads->nodeReads.find(node.ref.address);
    return found != m_reads->nodeReads.end() ? found->second : 0;
}

QRectF IndexDiagram::rectOf(std::size_t level, std::size_t node) const
{
    return places().rectOf(level, node);
}

void IndexDiagram::zoomAt(QPointF anchor, double factor)
{
    const double zoom = std::clamp(m_zoom * factor, 1.0, places().deepestZoom());
    const double inside = anchor.x() - canvas().left();
    m_scroll.setX((m_scroll.x() + inside) * zoom / m_zoom - inside);
    m_zoom = zoom;
    pan({});
}

void IndexDiagram::showAll()
{
    m_zoom = 1;
    m_scroll = {};
    update();
}

void IndexDiagram::pan(QPointF distance)
{
    const QPointF farthest = places().farthestScroll();
    m_scroll = {std::clamp(m_scroll.x() - distance.x(), 0.0, farthest.x()),
                std::clamp(m_scroll.y() - distance.y(), 0.0, farthest.y())};
    update();
}

void IndexDiagram::choose(QPointF position)
{
    if (const IndexNode* node = places().nodeAt(position))
        emit nodeChosen(format::StructureRef(node->ref));
}

QString IndexDiagram::describe(QPointF position) const
{
    const IndexNode* node = places().nodeAt(position);
    if (node == nullptr)
        return {};
    return m_reads == nullptr
               ? nodeSummary(*node)
               : tr("%1\nReads by your program: %2").arg(nodeSummary(*node), session::countText(readsOf(*node)));
}

QPointF IndexDiagram::focusPoint() const
{
    const auto level = selectedLevel();
    return level ? rectOf(*level, m_outline.levels[*level].open).center() : canvas().center();
}

void IndexDiagram::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    for (std::size_t level = 0; level < m_outline.levels.size(); ++level)
        paintCaption(painter, level);
    painter.setClipRect(QRectF(canvas().left() - 3, 0, width(), height()));
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t level = 1; level < m_outline.levels.size(); ++level)
        paintFunnel(painter, level);
    for (std::size_t level = 0; level < m_outline.levels.size(); ++level)
        paintRow(painter, level);
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void IndexDiagram::resizeEvent(QResizeEvent*)
{
    pan({});
}

void IndexDiagram::keyPressEvent(QKeyEvent* event)
{
    if (m_outline.levels.empty()) {
        ZoomSurface::keyPressEvent(event);
        return;
    }
    std::size_t level = selectedLevel().value_or(0);
    const std::size_t open = m_outline.levels[level].open;
    const std::size_t last = m_outline.levels[level].nodes->size() - 1;
    const QHash<int, std::size_t> siblings{{Qt::Key_Left, open - std::min<std::size_t>(open, 1)},
                                           {Qt::Key_Right, std::min(open + 1, last)},
                                           {Qt::Key_Home, 0},
                                           {Qt::Key_End, last}};
    if (event->key() == Qt::Key_Up) {
        level -= std::min<std::size_t>(level, 1);
    } else if (event->key() == Qt::Key_Down) {
        level = std::min(level + 1, m_outline.levels.size() - 1);
    } else if (event == QKeySequence::Copy) {
        copyToClipboard(nodeSummary(m_outline.levels[level].openNode()));
        return;
    } else if (!siblings.contains(event->key())) {
        ZoomSurface::keyPressEvent(event);
        return;
    }
    const auto& row = m_outline.levels[level];
    emit nodeChosen(format::StructureRef((*row.nodes)[siblings.value(event->key(), row.open)].ref));
}

DiagramLayout IndexDiagram::places() const
{
    return {m_outline, canvas(), static_cast<double>(fontMetrics().height()), m_zoom, m_scroll};
}

QRectF IndexDiagram::canvas() const
{
    const double gutter =
        std::max(m_gutter, fontMetrics().horizontalAdvance("under node 00 above")) + 2 * diagramMargin;
    return {gutter, diagramMargin, std::max(width() - gutter - diagramMargin, 10.0), height() - 2 * diagramMargin};
}

std::optional<std::size_t> IndexDiagram::selectedLevel() const
{
    for (std::size_t level = 0; level < m_outline.levels.size(); ++level) {
        if (m_outline.levels[level].openNode().ref.isSameStructure(m_selected))
            return level;
    }
    return std::nullopt;
}

bool IndexDiagram::isLit(const IndexNode& node) const
{
    return std::ranges::any_of(m_litPath,
                               [&](const format::StructureRef& ref) { return ref.isSameStructure(node.ref); });
}

bool IndexDiagram::isDamaged(const IndexNode& node) const
{
    const auto mark = m_digest->marks.find(node.ref.address);
    return (node.fault && node.fault->isDamage()) ||
           (mark != m_digest->marks.end() && mark->second == diagnosis::Severity::Error);
}

void IndexDiagram::paintFunnel(QPainter& painter, std::size_t level) const
{
    const QRectF above = rectOf(level - 1, m_outline.levels[level - 1].open);
    const QRectF row = places().rowRect(level);
    painter.setPen(Qt::NoPen);
    painter.setBrush(blend(palette().color(QPalette::Text), palette().color(QPalette::Base), 0.1));
    painter.drawPolygon(QPolygonF({above.bottomLeft(), above.bottomRight(), row.topRight(), row.topLeft()}));
    if (isLit(m_outline.levels[level - 1].openNode()) && isLit(m_outline.levels[level].openNode())) {
        painter.setPen(QPen(categoryColor(1, palette()), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(above.center().x(), above.bottom()),
                         QPointF(rectOf(level, m_outline.levels[level].open).center().x(), row.top()));
    }
}

void IndexDiagram::paintRow(QPainter& painter, std::size_t level) const
{
    const auto& nodes = *m_outline.levels[level].nodes;
    const QRectF first = rectOf(level, 0);
    const auto boxOf = [&](std::size_t node) { return first.translated(static_cast<double>(node) * first.width(), 0); };
    const auto nodeFrom = [&](double x) {
        return static_cast<std::size_t>(
            std::clamp((x - first.left()) / first.width(), 0.0, static_cast<double>(nodes.size())));
    };
    const std::size_t begin = nodeFrom(canvas().left() - 3);
    const std::size_t end = nodeFrom(width() + first.width());
    // Where nodes are narrower than a pixel, one stands for its neighbours; marks are never passed over.
    const auto stride = static_cast<std::size_t>(std::ceil(1 / first.width()));
    for (std::size_t node = begin; node < end; node += stride)
        paintNode(painter, nodes[node], boxOf(node).adjusted(0, 0, static_cast<double>(stride - 1) * first.width(), 0));

    if (m_reads != nullptr)
        paintHeat(painter, level, begin, end);
    const auto outline = [&](std::size_t node, const QColor& color, double grown) {
        painter.setPen(QPen(color, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(boxOf(node).adjusted(-grown + 1, -grown, grown - 1, grown), 3, 3);
    };
    double lastMark = -100;
    for (std::size_t node = begin; node < end; ++node) {
        if (isLit(nodes[node]))
            outline(node, categoryColor(1, palette()), 2.5);
        if (const QRectF box = boxOf(node); box.center().x() > lastMark + 6 && isDamaged(nodes[node])) {
            lastMark = box.center().x();
            const double x = box.width() > 40 ? box.right() - 12 : lastMark - 7;
            toneIcon(Tone::Error).paint(&painter, QRectF(x, box.top() - 7, 14, 14).toRect());
        }
    }
    if (selectedLevel() == level)
        outline(m_outline.levels[level].open, palette().color(QPalette::Text), 0.5);
}

void IndexDiagram::paintHeat(QPainter& painter, std::size_t level, std::size_t begin, std::size_t end) const
{
    // Fixed, so that a shade means the same in every row: from one read to a thousand.
    constexpr double decades = 3;
    const Inks inks(Ramp::Counts, palette());
    const auto& nodes = *m_outline.levels[level].nodes;
    const QRectF first = rectOf(level, 0);
    const bool hasRoomBelow = places().rowPitch() - first.height() >= fontMetrics().height();
    for (std::size_t node = begin; node < end; ++node) {
        const std::uint64_t reads = readsOf(nodes[node]);
        if (reads == 0)
            continue;
        const QString text = tr("%1×").arg(session::countText(reads));
        const bool isLabelled = hasRoomBelow && fontMetrics().horizontalAdvance(text) + 6 < first.width();
        const double gap = first.width() > 4 ? std::min(first.width() / 10, 2.0) : 0;
        const QRectF strip(first.left() + static_cast<double>(node) * first.width() + gap, first.bottom() + 2,
                           std::max(first.width() - 2 * gap, 1.0), isLabelled ? fontMetrics().height() - 3 : 5);
        const QColor shade = inks.shade(0.3 + 0.7 * std::min(std::log10(static_cast<double>(reads)) / decades, 1.0));
        painter.fillRect(strip, shade);
        painter.setPen(textColorOn(shade));
        if (isLabelled)
            painter.drawText(strip, int{Qt::AlignCenter} | int{Qt::TextDontClip}, text);
    }
}

void IndexDiagram::paintNode(QPainter& painter, const IndexNode& node, const QRectF& box) const
{
    const QColor base = palette().color(QPalette::Base);
    const QColor hue = isDamaged(node) ? toneColor(Tone::Error, palette()) : categoryColor(0, palette());
    const QColor shade = node.capacity == 0 && !isDamaged(node) ? blend(palette().color(QPalette::Text), base, 0.2)
                                                                : blend(hue, base, 0.2 + 0.8 * fillOf(node));
    const double gap = box.width() > 4 ? std::min(box.width() / 10, 2.0) : 0;
    const QRectF body = box.adjusted(gap, 0, -gap, 0);

    const QString label = session::toQt(nameOf(node.role));
    const QString records = QString::number(node.records);
    const QString fraction = records + '/' + QString::number(node.capacity);
    const QStringList texts =
        node.capacity == 0 ? QStringList{label} : QStringList{label + ' ' + fraction, fraction, records};
    const auto fits = [&](const QString& text) {
        return body.width() > 10 && fontMetrics().horizontalAdvance(text) + 2 <= body.width();
    };
    const auto text = std::ranges::find_if(texts, fits);
    if (text == texts.end()) {
        // With no room for a number, the height of the bar tells the fill as well as its shade does.
        painter.fillRect(body, blend(hue, base, 0.12));
        painter.fillRect(body.adjusted(0, body.height() * (1 - fillOf(node)), 0, 0), shade);
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawRoundedRect(body, 3, 3);
    painter.setPen(textColorOn(shade));
    const QRectF inSight = body.intersected(QRectF(canvas().left(), body.top(), canvas().width(), body.height()));
    painter.drawText(body.width() > 2 * DiagramLayout::widestNode ? inSight : body, Qt::AlignCenter, *text);
}

void IndexDiagram::paintCaption(QPainter& painter, std::size_t level) const
{
    const QRectF row = places().rowRect(level);
    const QRectF room(diagramMargin, row.top(), canvas().left() - diagramMargin, row.height());
    QStringList lines = captionOf(level);
    if (places().rowPitch() < 2 * fontMetrics().height())
        lines.resize(1);
    const double shift = lines.size() > 1 ? fontMetrics().height() / 2.0 - 0.5 : 0;
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(room.translated(0, -shift), Qt::AlignVCenter, lines.front());
    painter.setPen(mutedColor(palette()));
    painter.drawText(room.translated(0, shift), Qt::AlignVCenter, lines.value(1));
}

} // namespace h5loupe::gui
