#include "gui/widgets/labels.h"

#include "gui/widgets/theme.h"

#include <QPainter>

namespace h5loupe::gui
{

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* headingLabel(const QString& text, QWidget* parent)
{
    QLabel* label = plainLabel(text, parent);
    label->setWordWrap(false);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

QLabel* noteLabel(const QString& text, QWidget* parent)
{
    QLabel* label = plainLabel(text, parent);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString plainToolTip(const QString& text)
{
    if (text.isEmpty())
        return {};
    const QString wrapping = text.size() > 70 ? "pre-wrap" : "pre";
    return "<p style='white-space:" + wrapping + "'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

void paintEmptyText(QWidget* surface, const QString& text)
{
    QPainter painter(surface);
    painter.setPen(mutedColor(surface->palette()));
    painter.drawText(surface->rect().adjusted(16, 4, -16, -4), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace h5loupe::gui
