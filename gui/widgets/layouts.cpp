#include "gui/widgets/layouts.h"

#include "gui/widgets/labels.h"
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

QWidget* withHeading(const QString& heading, QWidget* content)
{
    auto* section = new QWidget;
    QVBoxLayout* column = tightColumn(section);
    column->addWidget(headingLabel(heading));
    column->addWidget(content, 1);
    return section;
}

QVBoxLayout* tightColumn(QWidget* owner)
{
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins({});
    column->setSpacing(4);
    return column;
}

} // namespace h5loupe::gui
