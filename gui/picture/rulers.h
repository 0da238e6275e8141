#pragma once

// The ticks and labels around a picture.

#include "gui/picture/inks.h"

class QPainter;

namespace h5loupe::gui
{

void paintColumnRuler(QPainter& painter, const QRect& plot, picture::Span columns);
void paintRowRuler(QPainter& painter, const QRect& plot, picture::Span rows);

/// Names the plane's axes, in a line of text beyond each of the two rulers.
void paintAxisNames(QPainter& painter, const QRect& plot, const picture::Plane& plane);

/// Reads upwards beside the plot, in a line that starts at `x`.
void paintSideTitle(QPainter& painter, const QRect& plot, int x, const QString& title);

/// To the left of a line, with a faint rule at each tick.
void paintValueRuler(QPainter& painter, const QRect& plot, const picture::Scale& scale, const QColor& rules);

/// Between the cells, if they are large enough. `first` is where the first lies, perhaps outside the plot.
void paintCellEdges(QPainter& painter, const QRect& plot, const QRectF& first, const picture::Cells& cells,
                    const QColor& color);
/// Its labels lie to the right of `bar`.
void paintColorBar(QPainter& painter, const QRect& bar, const picture::Scale& scale, Ramp ramp, const Inks& inks);

} // namespace h5loupe::gui
