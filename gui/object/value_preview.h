#pragma once

#include "model/session/document.h"
#include "model/session/value_reader.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace h5loupe::gui
{

class Banner;
class DataTable;

/// A dataset's values, a page at a time, read by libhdf5 in the worker.
class ValuePreview : public QWidget
{
    Q_OBJECT

public:
    explicit ValuePreview(QWidget* parent = nullptr);

    /// The same dataset in a reloaded file keeps its page. libhdf5 can only be led to a dataset by its path.
    void showDataset(const session::FilePointer& file, const std::optional<std::string>& path);

    const session::WorkerClient& worker() const { return m_reader.worker(); }

private:
    struct Step {
        QToolButton* button;
        bool isColumns;
        bool isForward;
    };

    void read();
    void showPage(const Result<protocol::ValuePage>& page);
    void showPosition();
    void readTypedStart();
    /// The first element of the neighbouring page, if there is one.
    std::optional<std::vector<std::uint64_t>> startAfter(const Step& step) const;

    QLabel* m_position;
    QLineEdit* m_start;
    std::vector<Step> m_steps;
    Banner* m_notice;
    QWidget* m_confirm;
    QWidget* m_retry;
    DataTable* m_table;

    session::FilePointer m_file;
    protocol::ValueRequest m_request;
    protocol::ValuePage m_page;
    session::ValueReader m_reader;
};

} // namespace h5loupe::gui
