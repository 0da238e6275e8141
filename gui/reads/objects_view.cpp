#include "gui/reads/objects_view.h"

#include "gui/picture/chunk_grid_view.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/link_row.h"
#include "model/browse/object.h"
#include "model/items/reads_tables.h"
#include "model/session/display.h"

#include <QVBoxLayout>

namespace h5loupe::gui
{

ReadsObjectsView::ReadsObjectsView(QWidget* parent)
    : QWidget(parent),
      m_objects(new DataTable(tr("Reads by object"))),
      m_kinds(new DataTable(tr("Reads by structure"))),
      m_heat(new ChunkGridView(tr("reads"), tr("reads of its most-read chunk"))),
      m_links(new LinkRow("·"))
{
    m_objects->enableSorting(2);
    m_kinds->enableSorting(2);
    m_objects->setEmptyText(tr("No read has been laid over an object. The summary says why."));
    m_kinds->setEmptyText(tr("No read has been seen."));
    m_heat->setAccessibleName(tr("Reads of each chunk"));
    auto* side = new QWidget;
    QVBoxLayout* right = tightColumn(side);
    right->addWidget(m_heat, 1);
    right->addWidget(m_links, 0, Qt::AlignHCenter);
    QWidget* tables = rememberedSplitter("reads-tables", Qt::Vertical, {m_objects, m_kinds}, {50, 50});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addWidget(rememberedSplitter("reads-objects", Qt::Horizontal, {tables, side}, {58, 42}));
    connect(m_objects, &DataTable::picked, this, [this](int row) {
        m_chosen = {m_objects->rows().keyAt(row)};
        showObject();
    });
}

void ReadsObjectsView::display(const session::ReadsPointer& reads, session::Navigator* navigator)
{
    m_reads = reads != nullptr ? reads : std::make_shared<const trace::FileReads>();
    m_navigator = navigator;
    m_objects->setTable(items::objectReadsTable(m_reads));
    m_kinds->setTable(items::kindReadsTable(*m_reads));
    if (m_reads->find(m_chosen) == nullptr && !m_reads->objects.empty())
        m_chosen = m_reads->objects.front().address;
    m_objects->selectKey(m_chosen.value);
    showObject();
}

void ReadsObjectsView::showObject()
{
    m_projecting.cancel();
    const trace::ObjectReads* object = m_reads->find(m_chosen);
    m_links->setVisible(object != nullptr && m_navigator != nullptr);
    if (object != nullptr && m_navigator != nullptr)
        showLinks(*object);
    if (object == nullptr || !object->chunked)
        return m_heat->showText(tr("Choose a chunked dataset to see how often each of its chunks was read."));
    m_projecting.start(
        [chunked = std::shared_ptr<const trace::ChunkedReads>(m_reads, &*object->chunked)](const std::stop_token&) {
            return std::make_shared<const picture::Cells>(
                projectCounts(chunked->tiling, chunking::planeFor({&chunked->tiling, 1}), chunked->chunks));
        },
        [this, name = session::nameText(object->path.value_or(toText(object->address)))](
            const std::shared_ptr<const picture::Cells>& cells) {
            m_heat->showCells(cells, tr("Reads of each chunk of %1").arg(name));
        });
}

void ReadsObjectsView::showLinks(const trace::ObjectReads& object)
{
    std::vector<LinkRow::Link> links{{tr("Object"), [this] { m_navigator->go(session::locationOfObject(m_chosen)); }}};
    const auto showIndex = [this] {
        m_findingIndex.start(
            [file = m_navigator->document().file(), chosen = m_chosen](const std::stop_token&) {
                const std::vector<browse::ObjectPart> parts = browse::partsOf(*file, chosen);
                const auto index =
                    std::ranges::find(parts, index::IndexKey::ChunkCoordinates, &browse::ObjectPart::key);
                return index != parts.end() ? index->ref : objectHeaderRef(chosen);
            },
            [navigator = m_navigator](const StructureRef& ref) { navigator->go(session::locationOfStructure(ref)); });
    };
    if (object.chunked) {
        links.push_back({tr("Chunk index"), showIndex});
        links.push_back({tr("Plan chunks"), [this] { showChunkPlan(*m_navigator, m_chosen); }});
    }
    m_links->setLinks(std::move(links));
}

void showChunkPlan(session::Navigator& navigator, Address dataset)
{
    session::Location location = session::locationOfObject(dataset);
    location.showsPlan = true;
    navigator.go(std::move(location));
}

} // namespace h5loupe::gui
