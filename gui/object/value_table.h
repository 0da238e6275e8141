#pragma once

#include "model/session/navigator.h"
#include "model/session/open_dataset.h"
#include "model/session/value_page.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace h5loupe::gui
{

class Banner;
class DataTable;

/// A dataset's values, a page at a time.
class ValueTable : public QWidget
{
    Q_OBJECT

public:
    explicit ValueTable(session::Navigator* navigator, QWidget* parent = nullptr);

    /// For the owner to place.
    QWidget* controls() const { return m_controls; }

    /// A dataset that directly follows another is taken for a later state of it, and keeps its page. Null clears.
    void showDataset(const session::DatasetPointer& dataset);
    /// Takes effect at the next showDataset().
    void setStart(std::vector<std::uint64_t> start);

private:
    struct Step {
        QToolButton* button;
        bool isColumns;
        bool isForward;
    };

    void read();
    void showPage(session::ValuePage page);
    void showPosition();
    void readTypedStart();
    /// The first element of the neighbouring page, if there is one.
    std::optional<std::vector<std::uint64_t>> startAfter(const Step& step) const;

    session::Navigator* m_navigator;
    QWidget* m_controls;
    QLabel* m_position;
    QLineEdit* m_start;
    std::vector<Step> m_steps;
    Banner* m_notice;
    DataTable* m_table;

    session::DatasetPointer m_dataset;
    std::vector<std::uint64_t> m_wantedStart;
    /// What the page is read from. References take their paths from the scan.
    session::DatasetPointer m_readDataset;
    std::weak_ptr<const diagnosis::CheckedScan> m_readScan;
    std::shared_ptr<const session::ValuePage> m_page = std::make_shared<session::ValuePage>();
    session::Job m_reading;
};

} // namespace h5loupe::gui
