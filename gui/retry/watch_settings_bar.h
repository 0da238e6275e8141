#pragma once

#include "model/monitor/sample.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSpinBox;

namespace h5loupe::session
{
class Document;
}

namespace h5loupe::gui
{

/// The datasets, the interval and the attempts, with the longest stall that those allow.
class WatchSettingsBar : public QWidget
{
    Q_OBJECT

public:
    /// `document` may be null.
    explicit WatchSettingsBar(session::Document* document, QWidget* parent = nullptr);

    void display(const monitor::WatchSettings& settings);
    void chooseDatasets();

signals:
    void edited(const h5loupe::monitor::WatchSettings& settings);

private:
    void takeNumbers();

    session::Document* m_document;
    std::optional<monitor::WatchSettings> m_settings;
    QPushButton* m_datasets;
    QSpinBox* m_interval;
    QSpinBox* m_attempts;
    QLabel* m_stall;
};

} // namespace h5loupe::gui
