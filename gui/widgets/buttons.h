#pragma once

#include <QString>

class QAction;
class QMenu;
class QPushButton;
class QToolButton;

namespace h5loupe::gui
{

/// It has the action's icon text, and is enabled while the action is.
QPushButton* buttonFor(QAction* action);

QPushButton* buttonFor(QMenu* menu);

/// Flat, with only an icon. The name is its tool tip.
QToolButton* iconButton(const QString& icon, const QString& name);

} // namespace h5loupe::gui
