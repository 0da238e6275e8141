#include "gui/charts/chart.h"

#include "gui/widgets/clipboard.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/theme.h"

#include <QAction>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHelpEvent>
#include <QPointer>
#include <QToolTip>
#include <QVBoxLayout>

#include <array>

namespace h5loupe::gui
{

namespace
{

/// Qt Charts leaves it to the event loop to remove old axes and to lay out new ones, and a paint that comes first
/// shows both.
void deliverPosted(const QGraphicsScene& scene, QEvent::Type type)
{
    QList<QPointer<QObject>> objects;
    for (QGraphicsItem* item : scene.items())
        objects += item->toGraphicsObject();
    for (const QPointer<QObject>& object : objects) {
        if (object != nullptr)
            QCoreApplication::sendPostedEvents(object, type);
    }
}

} // namespace

class Chart::View : public QChartView
{
public:
    explicit View(Chart* owner) : QChartView(owner), m_owner(owner)
    {
        setRenderHint(QPainter::Antialiasing);
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setViewportUpdateMode(FullViewportUpdate);
    }

protected:
    void drawForeground(QPainter* painter, const QRectF&) override { m_owner->paintForeground(*painter); }

private:
    Chart* m_owner;
};

Chart::Chart(QWidget* parent) : QWidget(parent), m_view(new View(this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_view);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::StrongFocus);
    chart().layout()->setContentsMargins(0, 0, 0, 0);
    // The last label of the x axis is centred on its end.
    chart().setMargins({4, 4, 26, 2});
    chart().setBackgroundRoundness(0);
    chart().legend()->setAlignment(Qt::AlignBottom);
    chart().legend()->layout()->setContentsMargins(0, 0, 0, 0);
    addAction(tr("&Copy Values"), this, [this] { copyToClipboard(toText()); });
    image().offerInContextMenu();
}

void Chart::setTitle(const QString& title)
{
    m_title = title;
    setAccessibleName(title);
    chart().setTitle(title.toHtmlEscaped());
}

void Chart::setEmptyText(const QString& text)
{
    m_emptyText = text;
    m_view->viewport()->update();
}

void Chart::setValueAxis(AxisStyle style)
{
    m_valueAxis = std::move(style);
    refresh();
}

void Chart::setLogScale(bool isLogarithmic)
{
    m_valueAxis.isLogarithmic = isLogarithmic;
    refresh();
}

ChartImage Chart::image()
{
    return ChartImage(this, [this](QPainter& painter) { paintAll(painter); });
}

void Chart::refresh()
{
    chart().removeAllSeries();
    for (QAbstractAxis* axis : chart().axes()) {
        chart().removeAxis(axis);
        delete axis;
    }
    deliverPosted(*m_view->scene(), QEvent::DeferredDelete);
    populate();
    applyPalette();
    chart().legend()->layout()->invalidate();
    chart().layout()->invalidate();
    chart().layout()->activate();
    deliverPosted(*m_view->scene(), QEvent::LayoutRequest);
    setAccessibleDescription(isEmpty() ? m_emptyText : toText().left(2000));
    m_view->viewport()->update();
}

QChart& Chart::chart() const
{
    return *m_view->chart();
}

QColor Chart::seriesColour(qsizetype index) const
{
    // After Okabe and Ito's hues, which stay apart under colour blindness.
    static constexpr std::array<QRgb, 6> onLight{0x0072b2, 0xd55e00, 0xb5508c, 0x009e73, 0xe69f00, 0x56b4e9};
    static constexpr std::array<QRgb, 6> onDark{0x56b4e9, 0xe69f00, 0xcc79a7, 0x2fc79a, 0xf0e442, 0xd55e00};
    return (isDark(palette()) ? onDark : onLight)[static_cast<std::size_t>(index) % onLight.size()];
}

AxisScale Chart::scaleFor(const AxisStyle& style, const std::vector<double>& values, Qt::Orientation direction) const
{
    const int line = fontMetrics().height();
    return {style, values, direction == Qt::Vertical ? height() / (3 * line) : width() / (5 * line)};
}

QCategoryAxis* Chart::addNumberAxis(const AxisStyle& style, const AxisScale& scale, Qt::Alignment side) const
{
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setStartValue(scale.start() - (scale.end() - scale.start()));
    for (const double tick : scale.ticks())
        axis->append(style.label(tick).toHtmlEscaped(), scale.position(tick));
    axis->setRange(scale.start(), scale.end());
    axis->setTitleText(style.title.toHtmlEscaped());
    axis->setTruncateLabels(false);
    axis->setLabelsVisible(!isEmpty());
    axis->setTitleVisible(!isEmpty());
    axis->setGridLineVisible(!isEmpty());
    chart().addAxis(axis, side);
    return axis;
}

bool Chart::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);

        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
        return true;
    }
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange ||
        event->type() == QEvent::Resize)
        refresh();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        m_view->viewport()->update();
    return QWidget::event(event);
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copyToClipboard(toText());
    else
        QWidget::keyPressEvent(event);
}

void Chart::applyPalette()
{
    const QColor text = palette().color(QPalette::Text);
    QColor faint = text;
    faint.setAlpha(36);
    QFont bold = font();
    bold.setBold(true);
    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.9);

    m_view->setBackgroundBrush(palette().base());
    chart().setBackgroundBrush(palette().base());
    chart().setTitleBrush(text);
    chart().setTitleFont(bold);
    chart().legend()->setLabelColor(text);
    chart().legend()->setFont(small);
    for (QAbstractAxis* axis : chart().axes()) {
        axis->setLabelsColor(text);
        axis->setLabelsFont(small);
        axis->setTitleBrush(text);
        axis->setTitleFont(small);
        axis->setGridLineColor(faint);
        axis->setLinePenColor(faint);
    }
}

void Chart::paintForeground(QPainter& painter) const
{
    painter.save();
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::Text));
    if (!isEmpty()) {
        paintOverlay(painter);
    } else if (!m_emptyText.isEmpty()) {
        constexpr int flags = int{Qt::AlignCenter} | int{Qt::TextWordWrap};
        const QRectF room = chart().plotArea().adjusted(12, 0, -12, 0);
        painter.fillRect(painter.boundingRect(room, flags, m_emptyText).adjusted(-6, -4, 6, 4), palette().base());
        painter.drawText(room, flags | Qt::TextDontClip, m_emptyText);
    }
    if (hasFocus() && painter.device() == m_view->viewport()) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
    painter.restore();
}

void Chart::paintAll(QPainter& painter)
{
    // A chart on a tab that was never shown has not been given its size yet.
    if (!isVisible())
        grab();
    chart().layout()->activate();
    painter.setRenderHint(QPainter::Antialiasing);
    m_view->render(&painter, rect(), m_view->viewport()->rect());
}

} // namespace h5loupe::gui
