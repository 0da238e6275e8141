#include "gui/structure/diagram_layout.h"

#include <algorithm>

namespace h5loupe::gui
{

double DiagramLayout::rowPitch() const
{
    const double rows = static_cast<double>(outline.levels.size()) - 0.34;
    return std::clamp(canvas.height() / std::max(rows, 1.0), textHeight + 10.0, 76.0);
}

QRectF DiagramLayout::rowRect(std::size_t level) const
{
    double centre = canvas.width() / 2;
    double left = 0;
    double length = 0;
    for (std::size_t above = 0; above <= level; ++above) {
        const auto count = static_cast<double>(outline.levels[above].nodes->size());
        length = std::min(count * widestNode, canvas.width());
        left = std::clamp(centre - length / 2, 0.0, canvas.width() - length);
        centre = left + (static_cast<double>(outline.levels[above].open) + 0.5) * length / count;
    }
    const double height = std::min(textHeight + 12.0, rowPitch() * 0.66);
    return {canvas.left() + left * zoom - scroll.x(),
            canvas.top() + static_cast<double>(level) * rowPitch() - scroll.y(), length * zoom, height};
}

QRectF DiagramLayout::rectOf(std::size_t level, std::size_t node) const
{
    const QRectF row = rowRect(level);
    const double pitch = row.width() / static_cast<double>(outline.levels[level].nodes->size());
    return {row.left() + static_cast<double>(node) * pitch, row.top(), pitch, row.height()};
}

const browse::IndexNode* DiagramLayout::nodeAt(QPointF position) const
{
    for (std::size_t level = 0; level < outline.levels.size() && position.x() >= canvas.left(); ++level) {
        const QRectF row = rowRect(level);
        const auto& nodes = *outline.levels[level].nodes;
        if (row.contains(position)) {
            const double share = (position.x() - row.left()) / row.width();
            return &nodes[std::min(static_cast<std::size_t>(share * static_cast<double>(nodes.size())),
                                   nodes.size() - 1)];
        }
    }
    return nullptr;
}

double DiagramLayout::deepestZoom() const
{
    double deepest = 2;
    for (const auto& level : outline.levels)
        deepest = std::max(deepest, static_cast<double>(level.nodes->size()) * widestNode / canvas.width());
    return deepest;
}

QPointF DiagramLayout::farthestScroll() const
{
    const double height = outline.levels.empty() ? 0 : rowRect(outline.levels.size() - 1).bottom() + scroll.y();
    return {canvas.width() * (zoom - 1), std::max(height - canvas.bottom(), 0.0)};
}

} // namespace h5loupe::gui
