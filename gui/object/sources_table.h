#pragma once

#include "gui/widgets/data_table.h"
#include "model/session/open_dataset.h"
#include "model/sets/source.h"

namespace h5loupe::gui
{

/// Which file gives which part of a virtual or externally stored dataset.
class SourcesTable : public DataTable
{
    Q_OBJECT

public:
    explicit SourcesTable(session::Navigator* navigator, QWidget* parent = nullptr);

    /// Its values must lie elsewhere.
    void showDataset(const session::DatasetPointer& dataset);

private:
    std::weak_ptr<const values::DatasetValues> m_dataset;
    std::shared_ptr<const std::vector<sets::Source>> m_sources;
    session::Job m_inspecting;
};

} // namespace h5loupe::gui
