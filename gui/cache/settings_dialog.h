#pragma once

#include "model/items/cache_form_model.h"
#include "model/session/cache_settings.h"

#include <QDialog>

class QDialogButtonBox;

namespace h5loupe::gui
{

class Banner;

/// Edits all of H5AC_cache_config_t, and applies it to the worker's handle.
class CacheSettingsDialog : public QDialog
{
    Q_OBJECT

public:
    explicit CacheSettingsDialog(session::CacheSettings* settings, QWidget* parent = nullptr);

    /// A profile that cannot be read whole leaves the form as it is. One that breaks rules is shown, to be corrected.
    void loadProfile(const QString& path);

    void accept() override;

private:
    QDialogButtonBox* makeButtons();
    void apply();
    void showVerdict();
    void showReadBack(const cache::ReadBack& readBack);

    session::CacheSettings* m_settings;
    items::CacheFormModel* m_model;
    Banner* m_message;
    /// Those that need valid settings.
    QList<QPushButton*> m_committingButtons;
};

} // namespace h5loupe::gui
