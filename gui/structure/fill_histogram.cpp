#include "gui/structure/fill_histogram.h"

#include "gui/widgets/chart_image.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/theme.h"
#include "model/session/display.h"

#include <QAction>
#include <QPainter>

namespace h5loupe::gui
{

FillHistogram::FillHistogram(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Nodes by fill"));
    addAction(tr("&Copy"), this, [this] { copyToClipboard(accessibleDescription()); });
    ChartImage(this).offerInContextMenu();
}

void FillHistogram::showStatistics(const browse::IndexStatistics& statistics)
{
    m_statistics = statistics;
    QStringList lines{accessibleName()};
    for (std::size_t bin = 0; bin < statistics.fillHistogram.size(); ++bin) {
        lines << QString("%1-%2%\t%3")
                     .arg(bin * 10)
                     .arg(bin == 9 ? 100 : bin * 10 + 9)
                     .arg(session::countText(statistics.fillHistogram.at(bin)));
    }
    setAccessibleDescription(lines.join('\n'));
    setToolTip(plainToolTip(accessibleDescription()));
    update();
}

void FillHistogram::paintEvent(QPaintEvent*)
{
    const auto& counts = m_statistics.fillHistogram;
    const auto tallest = static_cast<double>(std::ranges::max(counts));
    if (tallest == 0)
        return;
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    const int textHeight = painter.fontMetrics().height();
    const int titleHeight = height() >= 5 * textHeight ? textHeight : 0;
    const QRectF plot = QRectF(rect()).adjusted(2, titleHeight + textHeight, -2, -textHeight - 1);
    const double barWidth = plot.width() / static_cast<double>(counts.size());

    const auto markThreshold = [&](std::optional<unsigned> percent, const QString& name) {
        if (!percent || *percent > 100)
            return;
        const double x = plot.left() + plot.width() * *percent / 100;
        painter.setPen(QPen(toneColor(Tone::Warning, palette()), 1, Qt::DashLine));
        painter.drawLine(QPointF(x, titleHeight), QPointF(x, plot.bottom()));
        const double labelWidth = painter.fontMetrics().horizontalAdvance(name.arg(*percent));
        painter.drawText(QRectF(std::clamp(x - labelWidth / 2, 0.0, std::max(plot.right() - labelWidth, 0.0)),
                                plot.bottom() + 1, labelWidth + 2, textHeight),
                         name.arg(*percent));
    };
    markThreshold(m_statistics.mergePercent, tr("merge %1%"));
    markThreshold(m_statistics.splitPercent, tr("split %1%"));

    painter.setPen(mutedColor(palette()));
    if (titleHeight > 0)
        painter.drawText(rect(), Qt::AlignHCenter, accessibleName());
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());
    const QRectF axis(plot.left(), plot.bottom() + 1, plot.width(), textHeight);
    painter.drawText(axis, Qt::AlignLeft, tr("Fill: 0%"));
    if (!m_statistics.splitPercent) {
        painter.drawText(axis, Qt::AlignHCenter, "50%");
        painter.drawText(axis, Qt::AlignRight, "100%");
    }
    painter.setPen(palette().color(QPalette::Text));
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        if (counts.at(bin) == 0)
            continue;
        const double height = std::max(plot.height() * static_cast<double>(counts.at(bin)) / tallest, 1.0);
        const QRectF bar(plot.left() + static_cast<double>(bin) * barWidth + 1, plot.bottom() - height, barWidth - 2,
                         height);
        painter.fillRect(bar, categoryColor(0, palette()));
        const QString count = session::countText(counts.at(bin));
        const double countWidth = painter.fontMetrics().horizontalAdvance(count);
        const double left =
            std::clamp(bar.center().x() - countWidth / 2, 0.0, std::max(plot.right() - countWidth, 0.0));
        painter.drawText(QPointF(left, bar.top() - 3), count);
    }
}

} // namespace h5loupe::gui
