#include "gui/widgets/document_page.h"

#include "model/session/preferences.h"

namespace h5loupe::gui
{

DocumentPage::DocumentPage(session::Navigator* navigator, QWidget* parent) : QWidget(parent), m_navigator(navigator)
{
    connect(navigator, &session::Navigator::moved, this, &DocumentPage::invalidate);
    connect(navigator, &session::Navigator::located, this, &DocumentPage::invalidate);
    connect(&document(), &session::Document::reloaded, this, &DocumentPage::invalidate);
    connect(&document(), &session::Document::scanChanged, this, [this] {
        m_scanState = document().scanState();
        invalidate();
    });
    connect(&document(), &session::Document::scanProgressed, this, [this] {
        if (std::exchange(m_scanState, document().scanState()) != document().scanState())
            invalidate();
    });
    connect(&session::Preferences::instance(), &session::Preferences::addressBaseChanged, this,
            &DocumentPage::invalidate);
}

void DocumentPage::invalidate()
{
    if (isVisible() && !m_navigator->isLocating())
        refresh();
}

void DocumentPage::showEvent(QShowEvent*)
{
    if (!m_navigator->isLocating())
        refresh();
}

} // namespace h5loupe::gui
