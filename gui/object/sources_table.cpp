#include "gui/object/sources_table.h"

#include "model/items/set_tables.h"
#include "model/session/navigator.h"
#include "model/sets/open_values.h"

namespace h5loupe::gui
{

SourcesTable::SourcesTable(session::Navigator* navigator, QWidget* parent) : DataTable(tr("Sources"), parent)
{
    setWideColumn(items::SourceCondition);
    setToolTip(tr("Double-click a source to open it"));
    enableSorting(-1);
    connect(this, &DataTable::activated, this, [this, navigator](const QModelIndex& index) {
        const sets::Source source = m_sources->at(rows().itemAt(index.row()));
        if (source.targetFile == navigator->document().file()->path())
            navigator->goToPath(source.targetObject);
        else if (!source.targetFile.empty())
            emit navigator->document().fileRequested(source.targetFile, source.targetObject);
    });
}

void SourcesTable::showDataset(const session::DatasetPointer& dataset)
{
    if (std::exchange(m_dataset, dataset).lock() == dataset)
        return;
    setTable(items::sourceTable(nullptr));
    setEmptyText(tr("Looking for the sources…"));
    m_inspecting.start(
        [dataset](const std::stop_token& stop) {
            const sets::Sources& sources = *sets::sourcesOf(*dataset);
            std::vector<sets::Source> found;
            while (found.size() < sources.count() && !stop.stop_requested())
                found.push_back(sources.inspect(found.size()));
            return session::shareLarge(std::move(found));
        },
        [this](std::shared_ptr<const std::vector<sets::Source>> sources) {
            m_sources = std::move(sources);
            setEmptyText(tr("This dataset names no source."));
            setTable(items::sourceTable(m_sources));
        });
}

} // namespace h5loupe::gui
