#pragma once

#include "gui/space/map_drawing.h"
#include "gui/widgets/zoom_surface.h"

namespace h5loupe::gui
{

/// The file as lines of bytes, read like text. Each column of pixels stacks the families of the bytes it stands for,
/// so metadata scattered among data stays visible at any zoom.
class SpaceMap : public ZoomSurface
{
    Q_OBJECT

public:
    explicit SpaceMap(QWidget* parent = nullptr);

    /// Keeps the zoom. The bytes of the `selected` object are underlined.
    void showDocument(const session::Document& document, format::Address selected);

    /// The part of the file in sight.
    format::ByteRange view() const { return m_view; }
    /// Where an address in sight is drawn.
    QPointF positionOf(format::Address address) const;

    void zoomAt(QPointF anchor, double factor) override;
    void showAll() override;

    QSize minimumSizeHint() const override { return {240, 80}; }

signals:
    void addressChosen(h5loupe::format::Address address);
    void viewChanged();

protected:
    void pan(QPointF distance) override;
    void choose(QPointF position) override;
    QString describe(QPointF position) const override;
    QPointF focusPoint() const override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setView(double start, double size);
    void rebin();
    format::Address addressAt(QPointF position) const;

    /// Its bins may lag behind m_view.
    MapDrawing m_drawing;
    QString m_emptyText;
    scan::ObjectIndex m_selected = scan::ObjectIndex::None;
    format::ByteRange m_view{{0}};

    std::size_t m_cursor = 0;
    session::Job m_binning;
};

} // namespace h5loupe::gui
