#include "gui/widgets/tab_order.h"

#include <QLayout>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace h5loupe::gui
{
namespace
{

/// Everything below `root` that takes the focus, as it is laid out.
void collectTabStops(QWidget* root, QWidgetList& stops);

void collectTabStops(const QLayout* layout, QWidgetList& stops)
{
    for (int index = 0; index < layout->count(); ++index) {
        if (QWidget* widget = layout->itemAt(index)->widget())
            collectTabStops(widget, stops);
        else if (const QLayout* inner = layout->itemAt(index)->layout())
            collectTabStops(inner, stops);
    }
}

void collectTabStops(QWidget* root, QWidgetList& stops)
{
    if (const auto* tabs = qobject_cast<QTabWidget*>(root)) {
        stops << tabs->tabBar() << tabs->cornerWidget();
        for (int tab = 0; tab < tabs->count(); ++tab)
            collectTabStops(tabs->widget(tab), stops);
    } else if (const auto* splitter = qobject_cast<QSplitter*>(root)) {
        for (int part = 0; part < splitter->count(); ++part)
            collectTabStops(splitter->widget(part), stops);
    } else if ((root->focusPolicy() & Qt::TabFocus) != 0) {
        stops << root;
    } else if (root->layout() != nullptr) {
        collectTabStops(root->layout(), stops);
    }
}

} // namespace

void chainTabOrder(QWidget* root)
{
    QWidgetList stops;
    collectTabStops(root, stops);
    for (qsizetype stop = 1; stop < stops.size(); ++stop)
        QWidget::setTabOrder(stops[stop - 1], stops[stop]);
}

} // namespace h5loupe::gui
