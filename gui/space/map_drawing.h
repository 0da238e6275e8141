#pragma once

#include "model/session/document.h"
#include "model/session/space_bins.h"

#include <QRect>

class QPainter;
class QPalette;

namespace h5loupe::gui
{

/// Where the bins of the space map lie: one a column of pixels, in lines that are read like text.
struct MapGrid {
    QRect area;
    int lines = 1;

    /// As many lines as the area has room for.
    static MapGrid within(const QRect& area, int textHeight);

    int columns() const { return area.width(); }
    int lineHeight() const { return area.height() / lines; }
    std::size_t size() const { return static_cast<std::size_t>(lines) * static_cast<std::size_t>(columns()); }
    QRect cell(std::size_t bin) const;
    std::size_t binAt(QPointF position) const;
};

/// All that it takes to draw the space map, and to say what lies under a point of it.
struct MapDrawing {
    session::ScanPointer scan;
    session::DigestPointer digest;
    session::FindsPointer finds;
    /// The bytes that the file has, and those it should have if it was cut short.
    format::Address fileEnd{0};
    std::uint64_t length = 0;
    MapGrid grid;
    session::SpaceBins space;

    /// The first byte of the band under the pointer, so that a click goes to what it hit.
    format::Address addressAt(QPointF position) const;
    QString describe(QPointF position) const;
    /// The text is in the painter's font.
    void paint(QPainter& painter, const QPalette& palette) const;

private:
    /// The first within the bytes, or null.
    const rescue::Find* findWithin(format::ByteRange bytes) const;
    void paintBins(QPainter& painter, const QPalette& palette) const;
    void paintLine(QPainter& painter, const QPalette& palette, int line) const;
    void paintMarks(QPainter& painter, const QPalette& palette) const;
};

} // namespace h5loupe::gui
