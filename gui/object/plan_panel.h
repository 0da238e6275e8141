#pragma once

#include "model/chunking/plan.h"
#include "model/session/navigator.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace h5loupe::gui
{

class ChunkGridView;
class DataTable;

/// What selections cost in the current dataset, and the chunk shape that would serve them better.
class PlanPanel : public QWidget
{
    Q_OBJECT

public:
    explicit PlanPanel(session::Navigator* navigator, QWidget* parent = nullptr);

    /// The same dataset in a later state keeps the reads that still fit it.
    void showDataset(Address object, const chunking::Tiling& tiling);

private:
    using Reads = std::vector<chunking::WeightedRead>;

    QLayout* makeReadRow();
    QLayout* makeOutcomeRow();
    const Reads* tracedReads() const;
    void addRead(const chunking::WeightedRead& read);
    void addTypedRead();
    void removeSelectedRead();
    void takeTypedChunk();
    void setReads(Reads reads, std::size_t selected);
    void replan(std::size_t selected);
    void showRead(std::size_t item);
    void refuse(const std::string& reason);
    void repack();

    session::Navigator* m_navigator;
    QLineEdit* m_selection;
    QSpinBox* m_weight;
    QPushButton* m_fromTrace = nullptr;
    QPushButton* m_remove;
    DataTable* m_table;
    ChunkGridView* m_presentMap;
    ChunkGridView* m_proposedMap;
    QLabel* m_outcome;
    QLineEdit* m_chunk;
    QPushButton* m_repack;

    Address m_object;
    chunking::Tiling m_tiling;
    Reads m_reads;
    /// Until the user chooses reads, they follow the trace, and the first choice replaces them.
    bool m_areReadsChosen = false;
    std::optional<chunking::Shape> m_typedChunk;
    std::shared_ptr<const chunking::Plan> m_plan;
    std::size_t m_shownRead = 0;
    session::Job m_planning;
};

} // namespace h5loupe::gui
