#pragma once

#include <QString>

#include <string_view>

class QWidget;

namespace h5loupe::gui
{

/// A message box for a failure, in plain text. It returns at once.
void showError(QWidget* parent, const QString& title, const QString& text);

/// Asks where to save `content` and saves it atomically; a failure is shown. `filter` is as for QFileDialog.
/// Returns whether it was saved.
bool saveAs(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
            std::string_view content);

} // namespace h5loupe::gui
