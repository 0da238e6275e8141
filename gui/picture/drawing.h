#pragma once

#include "gui/picture/inks.h"

#include <QImage>

#include <stop_token>

namespace h5loupe::gui
{

/// All that it takes to draw cells, which is done off the GUI thread.
struct Drawing {
    std::shared_ptr<const picture::Cells> cells;
    picture::Plane view;
    picture::Scale scale;
    Inks inks;
    /// In the screen's own pixels.
    QSize size;
    double pixelRatio = 1;

    /// Each pixel has the colour of its cells' mean.
    QImage image(const std::stop_token& stop) const;
    /// Each column of pixels runs from the lowest of its cells to the highest.
    QImage line() const;
};

/// The room above and below a line, which keeps it clear of the strip that shows lone marks.
inline constexpr int linePadding = 10;

} // namespace h5loupe::gui
