#include "gui/space/space_page.h"

#include "gui/space/space_bar.h"
#include "gui/space/space_map.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/items/scan_tables.h"
#include "model/session/display.h"

namespace h5loupe::gui
{

SpacePage::SpacePage(session::Navigator* navigator, QWidget* parent)
    : DocumentPage(navigator, parent),
      m_view(noteLabel()),
      m_map(new SpaceMap),
      m_legend(new SpaceBar(SpaceBar::Form::LegendOnly)),
      m_objects(new DataTable(tr("Bytes by object"))),
      m_kinds(new DataTable(tr("Bytes by structure")))
{
    m_objects->enableSorting(items::SizeTotal);
    m_kinds->enableSorting(1);
    m_view->setWordWrap(false);
    m_view->setMinimumWidth(50);

    auto* top = new QHBoxLayout;
    top->addWidget(m_view, 1);
    top->addWidget(m_map->makeZoomButtons());
    auto* mapPart = new QWidget;
    QVBoxLayout* mapColumn = tightColumn(mapPart);
    mapColumn->addLayout(top);
    mapColumn->addWidget(m_map, 1);
    mapColumn->addWidget(m_legend);
    QWidget* tables = rememberedSplitter("space-tables", Qt::Horizontal, {m_objects, m_kinds}, {68, 32});
    (new QVBoxLayout(this))->addWidget(rememberedSplitter("space", Qt::Vertical, {mapPart, tables}, {58, 42}));

    connect(m_map, &SpaceMap::viewChanged, this, &SpacePage::showView);
    connect(m_map, &SpaceMap::addressChosen, navigator, &session::Navigator::goToAddress);
    connect(m_objects, &DataTable::picked, this, [this, navigator](int row) {
        session::Location location = *m_objects->rows().destinationAt(row);
        location.page = session::Page::Space;
        navigator->go(std::move(location));
    });
    connect(m_objects, &DataTable::activated, this, [navigator] { navigator->showPage(session::Page::Object); });
}

void SpacePage::refresh()
{
    const format::Address object = navigator()->isKnownToScan() ? navigator()->current().object() : format::Address();
    m_map->showDocument(document(), object);
    if (m_scan == nullptr || m_scan != document().scan()) {
        m_scan = document().scan();
        m_legend->showScan(m_scan, document().digest());
        m_objects->setTable(items::objectSizeTable(m_scan));
        m_kinds->setTable(items::kindTable(m_scan));
        m_objects->setEmptyText(m_scan == nullptr ? document().whyNoScan() : tr("Sorting…"));
    }
    m_objects->selectKey(object.isDefined() ? std::optional(object.value) : std::nullopt);
}

void SpacePage::showView()
{
    const format::ByteRange view = m_map->view();
    m_view->setText(tr("%1 from %2. Scroll to zoom, drag to pan, click to open. The selected object is underlined.")
                        .arg(session::bytesText(view.size), session::addressText(view.start)));
}

} // namespace h5loupe::gui
