// The banners that concern the whole window.

#pragma once

#include "gui/widgets/banner.h"

namespace h5loupe::gui
{

/// Why files did not open, with the offer of a rescue where one may help.
class OpenFailureBanner : public Banner
{
    Q_OBJECT

public:
    explicit OpenFailureBanner(QWidget* parent = nullptr);

    /// Of several files opened together, each may fail. `rescuable` is a path, or empty.
    void addFailure(const QString& reason, const QString& rescuable = {});

signals:
    void rescueRequested(const QString& path);

private:
    QPushButton* m_rescue;
    QString m_rescuable;
};

/// Says why settings are not remembered, whenever they are not.
Banner* makeSettingsBanner(QWidget* parent);

} // namespace h5loupe::gui
