#include "gui/widgets/layouts.h"

#include "model/session/preferences.h"

#include <QTimer>

namespace h5loupe::gui
{

QSplitter* rememberedSplitter(const QString& name, Qt::Orientation orientation, const QList<QWidget*>& parts,
                              const QList<int>& shares)
{
    auto* splitter = new QSplitter(orientation);
    QList<int> sizes;
    for (qsizetype part = 0; part < parts.size(); ++part) {
        splitter->addWidget(parts[part]);
        sizes << shares[part] * 100;
    }
    splitter->setHandleWidth(6);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    splitter->restoreState(session::Preferences::instance().layout(name));

    // One write for a drag, not one for each pixel of it.
    auto* settled = new QTimer(splitter);
    settled->setSingleShot(true);
    settled->setInterval(300);
    QObject::connect(splitter, &QSplitter::splitterMoved, settled, [settled] { settled->start(); });
    QObject::connect(settled, &QTimer::timeout, splitter,
                     [name, splitter] { session::Preferences::instance().setLayout(name, splitter->saveState()); });
    return splitter;
}

QVBoxLayout* tightColumn(QWidget* owner)
{
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins({});
    column->setSpacing(4);
    return column;
}

QHBoxLayout* tightRow(QWidget* owner)
{
    auto* row = new QHBoxLayout(owner);
    row->setContentsMargins({});
    return row;
}

} // namespace h5loupe::gui
