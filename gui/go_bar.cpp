#include "gui/go_bar.h"

#include "gui/widgets/buttons.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

#include <algorithm>
#include <limits>

namespace h5loupe::gui
{

GoBar::GoBar(session::Navigator* navigator, QTabWidget* tabs) : m_tabs(tabs), m_box(new QLineEdit)
{
    QToolButton* back = iconButton(":/icons/back.svg", tr("Back"));
    QToolButton* forward = iconButton(":/icons/forward.svg", tr("Forward"));
    m_box->setPlaceholderText(tr("Go to a path or address (Ctrl+L)"));
    m_box->setAccessibleName(tr("Go to a path or address"));
    // By default, a long path would be cut without a word, and lead somewhere else.
    m_box->setMaxLength(std::numeric_limits<int>::max());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 1);
    row->setSpacing(2);
    row->addWidget(back);
    row->addWidget(forward);
    row->addWidget(m_box);
    tabs->setCornerWidget(this);

    const auto enableButtons = [navigator, back, forward] {
        back->setEnabled(navigator->canGoBack());
        forward->setEnabled(navigator->canGoForward());
    };
    enableButtons();
    connect(navigator, &session::Navigator::moved, this, enableButtons);
    connect(back, &QToolButton::clicked, navigator, &session::Navigator::goBack);
    connect(forward, &QToolButton::clicked, navigator, &session::Navigator::goForward);
    connect(m_box, &QLineEdit::returnPressed, this, [this, navigator] { navigator->goToText(m_box->text()); });
}

void GoBar::startTyping()
{
    m_box->setFocus();
    m_box->selectAll();
}

QSize GoBar::sizeHint() const
{
    const int widest = fontMetrics().horizontalAdvance(m_box->placeholderText()) + 120;
    const int room = m_tabs->width() - m_tabs->tabBar()->sizeHint().width() - 8;
    return {std::clamp(room, widest / 2, widest), QWidget::sizeHint().height()};
}

} // namespace h5loupe::gui
