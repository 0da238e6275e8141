#include "gui/widgets/cell_delegate.h"

#include "gui/widgets/theme.h"

#include <QApplication>
#include <QPainter>

#include <array>

namespace h5loupe::gui
{
namespace
{

constexpr int badgeSize = 14;
/// Laying out a name of 64 KiB takes longer than a frame, and no screen is that wide.
constexpr qsizetype paintedTextLimit = 320;

} // namespace

QIcon iconFor(items::Icon icon)
{
    static const std::array<QIcon, 10> icons{QIcon(),
                                             QIcon(":/icons/group.svg"),
                                             QIcon(":/icons/dataset.svg"),
                                             QIcon(":/icons/datatype.svg"),
                                             QIcon(":/icons/link.svg"),
                                             QIcon(":/icons/unknown.svg"),
                                             QIcon(":/icons/index.svg"),
                                             toneIcon(Tone::Info),
                                             toneIcon(Tone::Warning),
                                             toneIcon(Tone::Error)};
    return icons.at(static_cast<std::size_t>(icon));
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto badge = static_cast<items::Icon>(index.data(items::BadgeRole).toInt());
    if (badge == items::Icon::None) {
        QStyledItemDelegate::paint(painter, option, index);
        return;
    }
    QStyleOptionViewItem narrowed = option;
    narrowed.rect.adjust(0, 0, -badgeSize - 4, 0);
    QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    QStyledItemDelegate::paint(painter, narrowed, index);
    const QPoint corner(narrowed.rect.right() + 2, option.rect.center().y() - badgeSize / 2 + 1);
    iconFor(badge).paint(painter, QRect(corner, QSize(badgeSize, badgeSize)));
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return {QStyledItemDelegate::sizeHint(option, index).width() + 8, option.fontMetrics.height() + 6};
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    if (option->text.size() > paintedTextLimit)
        option->text = option->text.left(paintedTextLimit) + "…";
    if (const auto icon = static_cast<items::Icon>(index.data(items::IconRole).toInt()); icon != items::Icon::None) {
        option->icon = iconFor(icon);
        option->features |= QStyleOptionViewItem::HasDecoration;
        // Two paths mostly differ at their ends.
        option->textElideMode = Qt::ElideMiddle;
    }
    QPalette& palette = option->palette;
    switch (static_cast<items::Emphasis>(index.data(items::EmphasisRole).toInt())) {
    case items::Emphasis::Plain:
        break;
    case items::Emphasis::Muted:
        palette.setColor(QPalette::Text, mutedColor(palette));
        break;
    case items::Emphasis::Link:
        palette.setColor(QPalette::Text, toneColor(Tone::Info, palette));
        option->font.setUnderline(true);
        break;
    case items::Emphasis::Faulty:
        palette.setColor(QPalette::Text, toneColor(Tone::Error, palette));
        option->font.setBold(true);
        break;
    case items::Emphasis::Doubtful:
        palette.setColor(QPalette::Text, toneColor(Tone::Warning, palette));
        option->font.setItalic(true);
        break;
    }
    option->fontMetrics = QFontMetrics(option->font);
}

} // namespace h5loupe::gui
