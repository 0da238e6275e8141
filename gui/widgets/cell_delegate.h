#pragma once

#include "model/items/cell.h"

#include <QStyledItemDelegate>

namespace h5loupe::gui
{

QIcon iconFor(items::Icon icon);

/// Gives the icons, badges and emphasis of an items::Cell their looks.
class CellDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace h5loupe::gui
