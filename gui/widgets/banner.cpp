#include "gui/widgets/banner.h"

#include "gui/widgets/labels.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace h5loupe::gui
{

Banner::Banner(QWidget* parent) : QWidget(parent), m_icon(new QLabel), m_text(plainLabel())
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 8, 6);
    row->setSpacing(8);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    // A long path must not widen the window.
    m_text->setMinimumWidth(100);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::showMessage(Tone tone, const QString& text)
{
    m_tone = tone;
    m_icon->setPixmap(toneIcon(tone).pixmap(QSize(16, 16), devicePixelRatio()));
    // A very long path must not make the banner fill the window.
    constexpr qsizetype kept = 400;
    m_text->setText(text.size() > 2 * kept ? text.left(kept) + "…" + text.right(kept) : text);
    setAccessibleName(m_text->text());
    setVisible(!text.isEmpty());
    update();
}

QString Banner::text() const
{
    return m_text->text();
}

QPushButton* Banner::addButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    layout()->addWidget(button);
    return button;
}

void Banner::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor color = toneColor(m_tone, palette());
    const QColor base = palette().color(QPalette::Base);
    painter.setPen(blend(color, base, 0.5));
    painter.setBrush(blend(color, base, 0.12));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

} // namespace h5loupe::gui
