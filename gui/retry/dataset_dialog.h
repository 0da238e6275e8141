#pragma once

#include "model/scan/scan.h"

#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QRadioButton;

namespace h5loupe::gui
{

/// Chooses the datasets to watch.
class DatasetDialog : public QDialog
{
    Q_OBJECT

public:
    /// `scan` supplies the list and may be null. No `chosen` paths stand for every extensible dataset.
    DatasetDialog(const scan::Scan* scan, const std::vector<std::string>& chosen, QWidget* parent = nullptr);

    std::vector<std::string> chosen() const;

private:
    void addPath(const std::string& path, bool isChosen);
    void addTypedPath();
    void applyFilter();
    void validate();

    QRadioButton* m_every;
    QRadioButton* m_only;
    QLineEdit* m_path;
    QListWidget* m_list;
    QLabel* m_note;
    QDialogButtonBox* m_buttons;
    /// One for each row of the list.
    std::vector<std::string> m_paths;
    bool m_isCutShort = false;
};

} // namespace h5loupe::gui
