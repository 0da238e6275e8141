#include "gui/cache/profile_editor.h"

#include "gui/cache/settings_dialog.h"
#include "gui/widgets/dialogs.h"

namespace h5loupe::gui
{

void showProfileEditor(QWidget* parent, const QString& profilePath)
{
    auto* dialog = new CacheSettingsDialog(parent);
    if (!profilePath.isEmpty())
        dialog->loadProfile(profilePath);
    openOnce(dialog);
}

} // namespace h5loupe::gui
