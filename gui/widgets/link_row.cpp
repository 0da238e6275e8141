#include "gui/widgets/link_row.h"

#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/theme.h"
#include "model/session/display.h"
#include "model/session/navigator.h"

#include <QAction>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QStyleOptionFocusRect>
#include <QStylePainter>

namespace h5loupe::gui
{

LinkButton::LinkButton(const QString& label, QWidget* parent) : QAbstractButton(parent)
{
    setLabel(label);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("&Copy"), this, [this] { copyToClipboard(m_label); });
}

void LinkButton::setLabel(const QString& label)
{
    m_label = label;
    setAccessibleName(label);
    updateGeometry();
    update();
}

QSize LinkButton::sizeHint() const
{
    return {labelStart() + std::min(fontMetrics().horizontalAdvance(m_label.left(200)), 600) + 4,
            fontMetrics().height() + 6};
}

QSize LinkButton::minimumSizeHint() const
{
    return sizeHint().boundedTo({labelStart() + 30, QWIDGETSIZE_MAX});
}

void LinkButton::paintEvent(QPaintEvent*)
{
    QStylePainter painter(this);
    icon().paint(&painter, QRect(2, (height() - 16) / 2, 16, 16));
    QFont linkFont = font();
    linkFont.setUnderline(underMouse());
    painter.setFont(linkFont);
    painter.setPen(toneColor(Tone::Info, palette()));
    const QRect room = rect().adjusted(labelStart(), 0, 0, 0);
    painter.drawText(room, Qt::AlignVCenter,
                     fontMetrics().elidedText(m_label.left(500), Qt::ElideMiddle, room.width()));
    if (hasFocus()) {
        QStyleOptionFocusRect focus;
        focus.initFrom(this);
        painter.drawPrimitive(QStyle::PE_FrameFocusRect, focus);
    }
}

void LinkButton::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

LinkRow::LinkRow(QString separator, QWidget* parent) : QWidget(parent), m_separator(std::move(separator))
{
    QHBoxLayout* row = tightRow(this);
    row->setSpacing(m_separator.isEmpty() ? 5 : 2);
}

void LinkRow::setLinks(std::vector<Link> links)
{
    m_links = std::move(links);
    while (m_slots.size() < m_links.size()) {
        QLabel* separator = noteLabel(m_separator);
        separator->setWordWrap(false);
        separator->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        auto* button = new LinkButton;
        // A copy, as following a link replaces the links.
        connect(button, &LinkButton::clicked, this,
                [this, position = m_slots.size()] { Link(m_links.at(position)).follow(); });
        layout()->addWidget(separator);
        layout()->addWidget(button);
        if (!m_slots.empty())
            setTabOrder(m_slots.back().second, button);
        m_slots.emplace_back(separator, button);
    }
    for (std::size_t position = 0; position < m_slots.size(); ++position) {
        const auto [separator, button] = m_slots[position];
        const bool isUsed = position < m_links.size();
        separator->setVisible(isUsed && position > 0);
        button->setVisible(isUsed);
        if (isUsed) {
            button->setIcon(m_links[position].icon);
            button->setLabel(m_links[position].label);
        }
    }
}

std::vector<LinkRow::Link> linksToParts(const std::vector<browse::ObjectPart>& parts, session::Navigator* navigator)
{
    std::vector<LinkRow::Link> links;
    links.reserve(parts.size());
    for (const browse::ObjectPart& part : parts) {
        links.push_back({session::toQt(part.role),
                         [navigator, ref = part.ref] { navigator->go(session::locationOfStructure(ref)); },
                         part.isIndex ? iconFor(items::Icon::Index) : QIcon()});
    }
    return links;
}

} // namespace h5loupe::gui
