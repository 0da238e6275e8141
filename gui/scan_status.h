#pragma once

#include "model/session/document.h"

#include <QPointer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace h5loupe::gui
{

/// The status bar's contents: the file in brief, and the progress of a scan or verification, with its Cancel button.
class ScanStatus : public QWidget
{
    Q_OBJECT

public:
    explicit ScanStatus(QWidget* parent = nullptr);

    /// Null for no file.
    void showDocument(session::Document* document);

private:
    void refresh();

    QPointer<session::Document> m_document;
    QLabel* m_summary;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QPushButton* m_button;
};

} // namespace h5loupe::gui
