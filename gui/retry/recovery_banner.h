#pragma once

#include "gui/widgets/banner.h"
#include "model/session/recording_backup.h"

namespace h5loupe::gui
{

/// Offers, one at a time, the watches that earlier windows left unsaved. Each stays until it is saved or discarded.
class RecoveryBanner : public Banner
{
    Q_OBJECT

public:
    explicit RecoveryBanner(QWidget* parent = nullptr);

signals:
    void openRequested(const QString& path);

private:
    void offerNext();
    void save();
    void discard();

    std::unique_ptr<session::RecordingBackup> m_backup;
};

} // namespace h5loupe::gui
