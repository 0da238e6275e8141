#pragma once

#include "model/session/document.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace h5loupe::gui
{

class Banner;

/// Says how far the values have been checked, and starts and stops their verification.
class VerifyStrip : public QWidget
{
    Q_OBJECT

public:
    explicit VerifyStrip(session::Document* document, QWidget* parent = nullptr);

private:
    void refresh();
    void showVerdict(const diagnosis::CheckedScan& scan);

    session::Document* m_document;
    Banner* m_verdict;
    QPushButton* m_button;
    QProgressBar* m_progress;
};

} // namespace h5loupe::gui
