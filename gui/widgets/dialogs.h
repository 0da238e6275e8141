#pragma once

#include <QString>

#include <string_view>

class QDialog;
class QWidget;

namespace h5loupe::gui
{

/// Opens the dialog over its window, and returns at once. Closing deletes it.
void openOnce(QDialog* dialog);

/// A message box for a failure, in plain text. It returns at once.
void showError(QWidget* parent, const QString& title, const QString& text);

/// For QFileDialog.
QString hdf5FileFilter();

/// Nothing in the widget's window is saved over this file, until the widget is gone or gets another path.
void markAsInput(QWidget* reader, const QString& path);

/// Saves `content` whole or not at all, and returns whether it did. It asks before it replaces anything, and refuses
/// an HDF5 file or an input; a failure is shown.
bool saveTo(QWidget* parent, const QString& title, const QString& path, std::string_view content);

/// The same questions, for a file that the caller then saves itself through output::OutputFile.
bool maySaveTo(QWidget* parent, const QString& title, const QString& path);
/// Empty if the user cancels. It leaves the question of replacing to whatever saves. The filters are QFileDialog's.
QString askForSavePath(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
                       QString* chosenFilter = nullptr);

/// Asks for the path first.
bool saveAs(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
            std::string_view content);

} // namespace h5loupe::gui
