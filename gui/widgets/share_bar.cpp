#include "gui/widgets/share_bar.h"

#include "gui/widgets/chart_image.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/theme.h"

#include <QAction>
#include <QPainter>
#include <QPainterPath>

namespace h5loupe::gui
{

QColor inkColor(items::Ink ink, const QPalette& palette)
{
    using enum items::Ink;
    switch (ink) {
    case Data:
        return categoryColor(0, palette);
    case Index:
        return categoryColor(2, palette);
    case Header:
        return categoryColor(1, palette);
    case Heap:
        return categoryColor(3, palette);
    case FileLevel:
        return categoryColor(7, palette);
    case Free:
        return categoryColor(6, palette);
    case UserBlock:
        return categoryColor(4, palette);
    case Good:
        return toneColor(Tone::Good, palette);
    case Doubt:
        return categoryColor(1, palette);
    case Bad:
        return toneColor(Tone::Error, palette);
    case Unknown:
        break;
    }
    return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.42);
}

ShareBar::ShareBar(const QString& accessibleName, Form form, QWidget* parent)
    : QWidget(parent), m_barHeight(form == Form::BarAndLegend ? 16 : 0)
{
    setAccessibleName(accessibleName);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Minimum);
    addAction(tr("&Copy"), this, [this] { copyToClipboard(accessibleDescription()); });
    ChartImage(this).offerInContextMenu();
}

void ShareBar::showShares(std::vector<items::Share> shares)
{
    m_shares = std::move(shares);
    QStringList labels;
    for (const items::Share& share : m_shares)
        labels << share.label;
    setAccessibleDescription(labels.join('\n'));
    updateGeometry();
    update();
}

int ShareBar::heightForWidth(int width) const
{
    const std::vector<QRect> places = legendPlaces(width);
    return places.empty() ? m_barHeight + fontMetrics().height() + 4 : places.back().bottom() + 1;
}

void ShareBar::paintEvent(QPaintEvent* /*event*/)
{
    // However small a part is, it can be seen.
    constexpr double sliver = 3;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRect> places = legendPlaces(width());
    double total = 0;
    for (std::size_t position = 0; position < m_shares.size(); ++position) {
        total += static_cast<double>(m_shares[position].amount);
        painter.fillRect(places[position].left(), places[position].center().y() - 4, 10, 10,
                         inkColor(m_shares[position].ink, palette()));
        painter.drawText(places[position].adjusted(15, 0, 0, 0), Qt::AlignVCenter, m_shares[position].label);
    }
    const QRectF bar(0, 0, width(), std::max(m_barHeight - 3, 0));
    QPainterPath outline;
    outline.addRoundedRect(bar, 3, 3);
    painter.setClipPath(outline);
    if (m_shares.empty())
        painter.fillRect(bar, blend(palette().color(QPalette::Text), palette().color(QPalette::Window), 0.1));
    const double room = bar.width() + 1 - (sliver + 1) * static_cast<double>(m_shares.size());
    double left = 0;
    for (const items::Share& share : m_shares) {
        const double length = sliver + room * static_cast<double>(share.amount) / total;
        painter.fillRect(QRectF(left, 0, length, bar.height()), inkColor(share.ink, palette()));
        left += length + 1;
    }
}

std::vector<QRect> ShareBar::legendPlaces(int width) const
{
    std::vector<QRect> places;
    QPoint corner(0, m_barHeight);
    for (const items::Share& share : m_shares) {
        const QSize size(fontMetrics().horizontalAdvance(share.label) + 17, fontMetrics().height() + 4);
        if (corner.x() > 0 && corner.x() + size.width() > width)
            corner = {0, corner.y() + size.height()};
        places.emplace_back(corner, size);
        corner.rx() += size.width() + 10;
    }
    return places;
}

} // namespace h5loupe::gui
