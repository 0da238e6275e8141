#include "gui/window_notices.h"

#include "model/session/preferences.h"

#include <QPushButton>

namespace h5loupe::gui
{

OpenFailureBanner::OpenFailureBanner(QWidget* parent) : Banner(parent), m_rescue(addButton(tr("Rescue…")))
{
    connect(m_rescue, &QPushButton::clicked, this, [this] { emit rescueRequested(m_rescuable); });
    connect(addButton(tr("Dismiss")), &QPushButton::clicked, this, &Banner::clear);
}

void OpenFailureBanner::addFailure(const QString& reason, const QString& rescuable)
{
    constexpr qsizetype mostShown = 5;
    m_rescuable = rescuable;
    m_rescue->setVisible(!rescuable.isEmpty());
    const QStringList reasons = text().split('\n', Qt::SkipEmptyParts) << reason;
    showMessage(Tone::Error, reasons.last(std::min(reasons.size(), mostShown)).join('\n'));
}

Banner* makeSettingsBanner(QWidget* parent)
{
    using session::Preferences;
    auto* banner = new Banner(parent);
    const auto showProblem = [banner] { banner->showMessage(Tone::Warning, Preferences::instance().problem()); };
    showProblem();
    QObject::connect(&Preferences::instance(), &Preferences::problemChanged, banner, showProblem);
    QObject::connect(banner->addButton(Banner::tr("Dismiss")), &QPushButton::clicked, banner, &Banner::clear);
    return banner;
}

} // namespace h5loupe::gui
