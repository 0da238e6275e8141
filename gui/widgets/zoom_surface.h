#pragma once

#include <QWidget>

#include <optional>

namespace h5loupe::gui
{

/// The gestures that the diagram and the map share: the wheel and + and - zoom, 0 shows all, a drag pans, and a
/// click chooses.
class ZoomSurface : public QWidget
{
    Q_OBJECT

public:
    explicit ZoomSurface(QWidget* parent = nullptr);

    virtual void zoomAt(QPointF anchor, double factor) = 0;
    virtual void showAll() = 0;

    /// Buttons for the zoom, for those with no wheel.
    QWidget* makeZoomButtons();

protected:
    virtual void pan(QPointF distance) = 0;
    virtual void choose(QPointF position) = 0;
    /// Plain text, or nothing.
    virtual QString describe(QPointF position) const = 0;
    /// Where the keyboard zooms.
    virtual QPointF focusPoint() const = 0;

    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<QPointF> m_grip;
    bool m_isDragging = false;
};

} // namespace h5loupe::gui
