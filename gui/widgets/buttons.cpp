#include "gui/widgets/buttons.h"

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace h5loupe::gui
{

QPushButton* buttonFor(QAction* action)
{
    auto* button = new QPushButton;
    const auto follow = [button, action] {
        button->setText(action->iconText());
        button->setEnabled(action->isEnabled());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QPushButton* buttonFor(QMenu* menu)
{
    auto* button = new QPushButton(menu->menuAction()->iconText());
    button->setMenu(menu);
    return button;
}

QToolButton* iconButton(const QString& icon, const QString& name)
{
    auto* button = new QToolButton;
    button->setIcon(QIcon(icon));
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

} // namespace h5loupe::gui
