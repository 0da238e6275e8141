#include "gui/picture/mark_legend.h"

#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/session/display.h"

#include <QEvent>
#include <QHBoxLayout>

namespace h5loupe::gui
{
namespace
{

constexpr int legendSwatchSide = 14;

QString legendNameOf(picture::Mark mark)
{
    using picture::Mark;
    switch (mark) {
    case Mark::Number:
        break;
    case Mark::Unchecked:
        return MarkLegend::tr("unchecked");
    case Mark::NotANumber:
        return MarkLegend::tr("NaN");
    case Mark::PlusInfinity:
        return MarkLegend::tr("+inf");
    case Mark::MinusInfinity:
        return MarkLegend::tr("-inf");
    case Mark::Absent:
        return MarkLegend::tr("absent");
    case Mark::Unreadable:
        return MarkLegend::tr("unreadable");
    case Mark::Bad:
        return MarkLegend::tr("bad");
    }
    return {};
}

} // namespace

MarkLegend::MarkLegend(Ramp ramp, QWidget* parent) : QWidget(parent), m_ramp(ramp), m_caption(noteLabel())
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_caption->setWordWrap(false);
    m_caption->setMinimumWidth(1);
    m_caption->setContentsMargins(0, 0, 8, 0);
    QHBoxLayout* row = tightRow(this);
    row->setSpacing(4);
    row->addStretch();
    row->addWidget(m_caption);
    for (const picture::Mark mark : picture::allMarks) {
        const Entry& entry = m_entries.emplace_back(Entry{mark, new QLabel, plainLabel()});
        entry.text->setWordWrap(false);
        entry.text->setContentsMargins(0, 0, 8, 0);
        row->addWidget(entry.swatch);
        row->addWidget(entry.text);
    }
    row->addStretch();
    paintSwatches();
}

void MarkLegend::showCounts(const picture::Cells* cells, const QString& caption, const QString& plainName)
{
    m_caption->setText(cells != nullptr ? caption : QString());
    for (Entry& entry : m_entries) {
        entry.name = entry.mark == picture::Mark::Number ? plainName : legendNameOf(entry.mark);
        entry.count = cells != nullptr && !entry.name.isEmpty() ? cells->countOf(entry.mark) : 0;
        entry.text->setToolTip(session::countText(entry.count) + ' ' + entry.name);
        entry.text->setVisible(entry.count > 0);
        entry.swatch->setVisible(entry.count > 0);
    }
    fitTexts();
}

/// Where room is short, the counts are left to the tool tips.
void MarkLegend::fitTexts()
{
    int needed = m_caption->sizeHint().width();
    for (const Entry& entry : m_entries) {
        if (entry.count > 0)
            needed += fontMetrics().horizontalAdvance(entry.text->toolTip()) + legendSwatchSide + 16;
    }
    for (const Entry& entry : m_entries)
        entry.text->setText(needed <= width() ? entry.text->toolTip() : entry.name);
}

void MarkLegend::resizeEvent(QResizeEvent*)
{
    fitTexts();
}

void MarkLegend::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        paintSwatches();
    QWidget::changeEvent(event);
}

void MarkLegend::paintSwatches()
{
    constexpr int side = legendSwatchSide;
    const Inks inks(m_ramp, palette());
    for (const Entry& entry : m_entries) {
        QImage swatch(side, side, QImage::Format_RGB32);
        swatch.fill(palette().color(QPalette::PlaceholderText));
        for (int y = 1; y < side - 1; ++y) {
            for (int x = 1; x < side - 1; ++x)
                swatch.setPixel(x, y, inks.marked(entry.mark, x, y, inks.shade(0.6)));
        }
        entry.swatch->setPixmap(QPixmap::fromImage(swatch));
    }
}

} // namespace h5loupe::gui
