#pragma once

#include "model/session/navigator.h"

#include <QWidget>

class QLineEdit;
class QTabWidget;

namespace h5loupe::gui
{

/// Back, Forward, and the box that goes to a path or an address.
class GoBar : public QWidget
{
    Q_OBJECT

public:
    /// It stands in the corner of `tabs`, and narrows before they have to scroll.
    GoBar(session::Navigator* navigator, QTabWidget* tabs);

    /// Gives the box the keyboard.
    void startTyping();

    QSize sizeHint() const override;

private:
    QTabWidget* m_tabs;
    QLineEdit* m_box;
};

} // namespace h5loupe::gui
