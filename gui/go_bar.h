#pragma once

#include "model/session/navigator.h"

#include <QWidget>

class QLineEdit;

namespace h5loupe::gui
{

/// Back, Forward, and the box that goes to a path or an address.
class GoBar : public QWidget
{
    Q_OBJECT

public:
    explicit GoBar(session::Navigator* navigator, QWidget* parent = nullptr);

    /// Gives the box the keyboard.
    void startTyping();

private:
    QLineEdit* m_box;
};

} // namespace h5loupe::gui
