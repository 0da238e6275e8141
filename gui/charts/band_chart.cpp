#include "gui/charts/band_chart.h"

#include "gui/widgets/chart_image.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace h5loupe::gui
{
namespace
{

constexpr int bandPadding = 8;
constexpr int markLength = 6;

double alongTrack(const QRectF& track, double position)
{
    return track.left() + track.width() * std::clamp(position, 0.0, 1.0);
}

} // namespace

BandChart::BandChart(QWidget* parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    ChartImage(this).offerInContextMenu();
}

void BandChart::setBands(Bands bands)
{
    m_bands = std::move(bands);
    QStringList lines;
    for (const Bands::Mark& mark : m_bands.marks)
        lines << mark.label;
    for (const Bands::Band& band : m_bands.bands)
        lines << band.labels.value(0);
    setAccessibleName(m_bands.title);
    setAccessibleDescription((lines << m_bands.caption).join('\n'));
    setToolTip(plainToolTip(accessibleDescription()));
    update();
}

QSize BandChart::sizeHint() const
{
    return {480, 6 * fontMetrics().height() + 2 * bandPadding + 2 * markLength};
}

void BandChart::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(blend(palette().color(QPalette::Text), palette().color(QPalette::Base), 0.18));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    const int line = fontMetrics().height();
    const QRect room = rect().adjusted(bandPadding + 4, bandPadding - 2, -bandPadding - 4, 2 - bandPadding);
    const QRectF track(room.left(), room.top() + 2 * line + markLength + 3, room.width(), line + 8);
    painter.setOpacity(isEnabled() ? 1 : 0.5);
    paintBands(painter, track);
    paintReach(painter, track);
    painter.setOpacity(1);
    paintMarks(painter, track);

    painter.setPen(mutedColor(palette()));
    painter.drawText(room, int{Qt::AlignTop} | int{Qt::AlignRight}, m_bands.scaleNote);
    painter.setPen(palette().color(QPalette::Text));
    QRect caption = room;
    caption.setTop(m_bands.reach ? room.bottom() - line : qRound(track.bottom()) + markLength);
    painter.drawText(caption, Qt::TextWordWrap, m_bands.caption);
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(room, Qt::AlignTop, m_bands.title);
}

void BandChart::paintBands(QPainter& painter, const QRectF& track) const
{
    const QColor grey = blend(palette().color(QPalette::Text), palette().color(QPalette::Base), 0.1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(grey);
    painter.drawRoundedRect(track, 3, 3);
    for (const Bands::Band& band : m_bands.bands) {
        const QRectF box(QPointF(alongTrack(track, band.from), track.top()),
                         QPointF(alongTrack(track, band.to), track.bottom()));
        const QColor shade = band.category ? categoryColor(*band.category, palette()) : grey;
        painter.setPen(Qt::NoPen);
        painter.setBrush(shade);
        painter.drawRoundedRect(box, 3, 3);
        const auto label = std::ranges::find_if(
            band.labels, [&](const QString& text) { return fontMetrics().horizontalAdvance(text) + 8 <= box.width(); });
        painter.setPen(textColorOn(shade));
        if (label != band.labels.end())
            painter.drawText(box, Qt::AlignCenter, *label);
    }
}

void BandChart::paintMarks(QPainter& painter, const QRectF& track) const
{
    constexpr double gap = 12;
    const double line = fontMetrics().height();
    // Labels that would touch are pushed apart: first to the right, then back from the right end.
    std::vector<QRectF> places;
    double limit = track.left();
    for (const Bands::Mark& mark : m_bands.marks) {
        const double width = fontMetrics().horizontalAdvance(mark.label);
        const double share = &mark == m_bands.marks.data() && m_bands.marks.size() > 1 ? 0.9 : 0.5;
        places.emplace_back(std::max(alongTrack(track, mark.position) - share * width, limit),
                            track.top() - markLength - line, width, line);
        limit = places.back().right() + gap;
    }
    limit = track.right();
    painter.setPen(palette().color(QPalette::Text));
    for (std::size_t mark = places.size(); mark-- > 0;) {
        QRectF& place = places[mark];
        place.moveRight(std::min(place.right(), limit));
        limit = place.left() - gap;
        const double x = alongTrack(track, m_bands.marks[mark].position);
        painter.drawText(place, Qt::TextDontClip, m_bands.marks[mark].label);
        painter.drawLine(QPointF(std::clamp(x, place.left(), place.right()), place.bottom()), QPointF(x, track.top()));
        painter.drawLine(QPointF(x, track.top()), QPointF(x, track.top() + 3));
    }
    // A band of no width still shows.
    for (const Bands::Band& band : m_bands.bands) {
        if (band.category && band.from == band.to)
            painter.fillRect(QRectF(alongTrack(track, band.from) - 2, track.top(), 4, track.height()),
                             categoryColor(*band.category, palette()));
    }
}

void BandChart::paintReach(QPainter& painter, const QRectF& track) const
{
    if (!m_bands.reach)
        return;
    const QString& label = m_bands.reach->label;
    const QRectF bar(track.left(), track.bottom() + 2, alongTrack(track, m_bands.reach->position) - track.left(),
                     fontMetrics().height() + 1);
    const QColor shade = categoryColor(1, palette());
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawRoundedRect(bar, 3, 3);
    const bool isInside = fontMetrics().horizontalAdvance(label) + 12 <= bar.width();
    painter.setPen(isInside ? textColorOn(shade) : palette().color(QPalette::Text));
    if (isInside)
        painter.drawText(bar.adjusted(0, 0, -6, 0), int{Qt::AlignRight} | int{Qt::AlignVCenter}, label);
    else
        painter.drawText(QRectF(bar.right() + 6, bar.top(), track.width(), bar.height()), Qt::AlignVCenter, label);
}

} // namespace h5loupe::gui
