#include "gui/retry/retry_page.h"

namespace h5loupe::gui {

RetryPage::RetryPage(session::Document*, QWidget* parent) : QWidget(parent) {}

QList<QAction*> RetryPage::menuActions() const
{
    return {};
}

void RetryPage::startDemo() {}

} // namespace h5loupe::gui
