#pragma once

#include "model/session/index_outline.h"

#include <QRectF>

namespace h5loupe::gui
{

/// Where the rows and nodes of an outline lie in the diagram. It is made afresh for each use.
struct DiagramLayout {
    static constexpr double widestNode = 132;

    const session::IndexOutline& outline;
    /// The room for the rows.
    QRectF canvas;
    double textHeight = 0;
    /// Only widths are zoomed: it is the fan-out that needs room, not the depth.
    double zoom = 1;
    QPointF scroll;

    double rowPitch() const;
    /// Its nodes share its width equally.
    QRectF rowRect(std::size_t level) const;
    QRectF rectOf(std::size_t level, std::size_t node) const;
    const browse::IndexNode* nodeAt(QPointF position) const;
    /// At which every node has its full width.
    double deepestZoom() const;
    QPointF farthestScroll() const;
};

} // namespace h5loupe::gui
