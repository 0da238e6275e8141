#include "gui/widgets/zoom_surface.h"

#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QToolButton>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace h5loupe::gui
{

ZoomSurface::ZoomSurface(QWidget* parent) : QWidget(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

QWidget* ZoomSurface::makeZoomButtons()
{
    auto* buttons = new QWidget;
    QHBoxLayout* row = tightRow(buttons);
    row->setSpacing(2);
    const auto add = [&](const QString& text, const QString& name, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(name);
        button->setAccessibleName(name);
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
    };
    add("−", tr("Zoom out (-)"), [this] { zoomAt(focusPoint(), 0.5); });
    add("+", tr("Zoom in (+, or the wheel)"), [this] { zoomAt(focusPoint(), 2); });
    add(tr("Fit"), tr("Show all (0)"), [this] { showAll(); });
    return buttons;
}

bool ZoomSurface::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(describe(help->pos())), this);
    return true;
}

void ZoomSurface::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    if (std::abs(turn.x()) > std::abs(turn.y()))
        pan({turn.x() / 2.0, 0});
    else
        zoomAt(event->position(), std::pow(1.5, turn.y() / 120.0));
}

void ZoomSurface::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_grip = event->position();
    else
        event->ignore();
}

void ZoomSurface::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_grip)
        return;
    const QPointF distance = event->position() - *m_grip;
    m_isDragging = m_isDragging || distance.manhattanLength() >= QApplication::startDragDistance();
    if (m_isDragging) {
        setCursor(Qt::ClosedHandCursor);
        m_grip = event->position();
        pan(distance);
    }
}

void ZoomSurface::mouseReleaseEvent(QMouseEvent* event)
{
    const bool isClick = m_grip && !m_isDragging;
    m_grip.reset();
    m_isDragging = false;
    unsetCursor();
    if (isClick)
        choose(event->position());
}

void ZoomSurface::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal)
        zoomAt(focusPoint(), 2);
    else if (event->key() == Qt::Key_Minus)
        zoomAt(focusPoint(), 0.5);
    else if (event->key() == Qt::Key_0)
        showAll();
    else
        QWidget::keyPressEvent(event);
}

} // namespace h5loupe::gui
