#include "gui/widgets/labels.h"

#include "gui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QStylePainter>
#include <QToolTip>

namespace h5loupe::gui
{

namespace
{

class ElidingLabel : public QLabel
{
public:
    using QLabel::QLabel;

protected:
    bool event(QEvent* event) override
    {
        if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || !isCut())
            return QLabel::event(event);
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
        return true;
    }

    void paintEvent(QPaintEvent* event) override
    {
        if (!isCut())
            return QLabel::paintEvent(event);
        const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width());
        QStylePainter(this).drawItemText(contentsRect(), static_cast<int>(alignment().toInt()), palette(), isEnabled(),
                                         shown, foregroundRole());
    }

private:
    bool isCut() const { return !wordWrap() && sizeHint().width() > width(); }
};

} // namespace

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* label = new ElidingLabel(parent);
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
