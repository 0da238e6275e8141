#pragma once

#include "gui/picture/inks.h"
#include "gui/widgets/zoom_surface.h"
#include "model/session/picture_reader.h"

#include <QImage>

namespace h5loupe::gui
{

/// Draws cells over the reader's plane, and zooms and pans that plane: the picture, or the chunk map.
class PlaneView : public ZoomSurface
{
    Q_OBJECT

public:
    PlaneView(session::PictureReader* reader, Ramp ramp, QWidget* parent = nullptr);

    /// With no cells, it shows the text.
    void showCells(std::shared_ptr<const picture::Cells> cells, const picture::Scale& scale, const QString& emptyText);
    /// Takes effect with the next cells.
    void setRamp(Ramp ramp) { m_ramp = ramp; }
    void setCursorSpot(std::optional<picture::Spot> spot);

    bool hasImage() const { return !m_image.isNull(); }
    const picture::Scale& scale() const { return m_scale; }
    QPointF centerOf(picture::Spot spot) const { return rectOf({spot.row}, {spot.column}).center(); }
    /// As its tool tip has it.
    QString textAt(picture::Spot spot) const;

    void zoomAt(QPointF anchor, double factor) override;
    void showAll() override;

signals:
    /// Nothing when the pointer has left.
    void hovered(std::optional<h5loupe::picture::Spot> spot);
    void cursorMoved(h5loupe::picture::Spot spot);
    void clicked(h5loupe::picture::Spot spot);
    void entered(h5loupe::picture::Spot spot);
    void frameStepped(int frames);

protected:
    void pan(QPointF distance) override;
    void choose(QPointF position) override;
    QString describe(QPointF position) const override;
    QPointF focusPoint() const override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const picture::Plane& plane() const { return m_reader->plane(); }
    bool drawsLine() const { return m_ramp == Ramp::Values && !plane().rowAxis; }
    /// The strip of chunks under a line has the axis of the line.
    bool namesAxes() const { return plane().rowAxis || drawsLine(); }
    QRect plot() const;
    QRectF rectOf(picture::Span rows, picture::Span columns) const;
    picture::Spot nearestSpot(QPointF position) const;
    std::optional<picture::Spot> spotAt(QPointF position) const;
    void redraw();
    void paintCursor(QPainter& painter) const;
    void stepCursor(int rows, int columns);

    session::PictureReader* m_reader;
    Ramp m_ramp;
    std::shared_ptr<const picture::Cells> m_cells;
    picture::Scale m_scale;
    QString m_emptyText;
    std::optional<picture::Spot> m_cursor;
    /// The part of a drag that is less than an element.
    QPointF m_unpanned;

    /// The last that was drawn. It is moved and stretched until the next is ready.
    QImage m_image;
    picture::Plane m_imagePlane;
    session::Job m_drawing;
};

} // namespace h5loupe::gui
