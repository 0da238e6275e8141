#include "gui/structure/structure_page.h"

#include "gui/structure/field_view.h"
#include "gui/structure/hex_view.h"
#include "gui/structure/index_panel.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/breadcrumb.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/session/display.h"

namespace h5loupe::gui
{

using format::StructureKind;
using format::StructureRef;
using session::toQt;

namespace
{

/// The chunk whose record the row is a part of.
std::optional<StructureRef> chunkOfRow(const items::FieldModel& fields, QModelIndex row)
{
    for (; row.isValid(); row = row.parent()) {
        const auto& [source, field, below] = fields.rowAt(row);
        if (field == nullptr)
            continue;
        // A record starts with its chunk's address, but in a v1 node that follows the key.
        const format::Field* address = field->children.empty() ? field : &field->children.front();
        if (source->ref.kind == StructureKind::BTree1Node && !field->children.empty()) {
            const QModelIndex next = row.siblingAtRow(row.row() + 1);
            address = next.isValid() ? fields.rowAt(next).field : nullptr;
        }
        if (address != nullptr && address->link && address->link->kind == StructureKind::Chunk)
            return address->link;
    }
    return std::nullopt;
}

} // namespace

struct StructurePage::Reading {
    items::InspectionPointer inspection;
    std::optional<StructureRef> indexTop;
    std::vector<browse::ObjectPart> parts;

    Reading(const format::File& file, const StructureRef& ref, const std::stop_token& stop)
    {
        browse::Inspection found = browse::inspect(file, ref);
        if (browse::isIndexNode(ref.kind))
            indexTop = browse::indexTopOf(file, ref);
        // A v2 node's record count is kept by its parent, and may have changed since the link was made.
        if (found.fault && indexTop &&
            (ref.kind == StructureKind::BTree2Leaf || ref.kind == StructureKind::BTree2Internal)) {
            if (const auto path = browse::pathToNode(file, *indexTop, ref, stop); !path.empty())
                found = browse::inspect(file, path.back());
        }
        inspection = session::shareLarge(std::move(found));
        if (ref.kind == StructureKind::ObjectHeader)
            parts = browse::partsOf(file, ref.address);
    }
};

StructurePage::StructurePage(session::Navigator* navigator, QWidget* parent)
    : DocumentPage(navigator, parent),
      m_breadcrumb(new Breadcrumb(navigator)),
      m_parts(new LinkRow),
      m_chunkLinks(new LinkRow),
      m_checksumIcon(new QLabel),
      m_checksum(noteLabel()),
      m_fault(new Banner),
      m_index(new IndexPanel(navigator)),
      m_fields(new FieldView),
      m_derived(new FieldView(tr("Derived members"), *m_fields)),
      m_hex(new HexView),
      m_explanation(noteLabel())
{
    m_checksum->setWordWrap(false);
    m_explanation->setMinimumWidth(100);
    m_fields->setEmptyText(tr("These bytes have no fields."));
    auto* top = new QHBoxLayout;
    top->addWidget(m_breadcrumb);
    top->addStretch();
    top->addWidget(m_parts);
    top->addWidget(m_chunkLinks);
    top->addSpacing(6);
    top->addWidget(m_checksumIcon);
    top->addWidget(m_checksum);
    auto* trees = new QWidget;
    QHBoxLayout* sideBySide = tightRow(trees);
    sideBySide->addWidget(m_fields, 10);
    sideBySide->addWidget(m_derived, 11);
    m_derived->setRootIsDecorated(false);
    m_derived->hide();
    m_details = rememberedSplitter("structure-fields", Qt::Horizontal, {trees, m_hex}, {41, 59});
    auto* column = new QVBoxLayout(this);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_fault);
    column->addWidget(rememberedSplitter("structure", Qt::Vertical, {m_index, m_details}, {43, 57}), 1);
    column->addWidget(m_explanation);
    m_index->hide();

    connect(m_fields->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &StructurePage::showSelectedField);
    for (const FieldView* view : {m_fields, m_derived}) {
        connect(view, &FieldView::addressFollowed, navigator, &session::Navigator::goToAddress);
        connect(view, &FieldView::structureFollowed, navigator,
                [navigator](const StructureRef& ref) { navigator->go(session::locationOfStructure(ref)); });
    }
    connect(m_hex, &HexView::byteChosen, this, &StructurePage::chooseByte);
    connect(&document(), &session::Document::editionChanged, this, [this] { m_isOutdated = true; });
}

void StructurePage::refresh()
{
    const browse::Place& place = navigator()->current().place;
    m_isFocusShown = m_isFocusShown && place.ref == m_place.ref && place.focus == m_place.focus;
    const bool needsReading =
        std::exchange(m_isOutdated, false) || place.ref != m_place.ref || m_file != document().file();
    m_place = place;
    if (needsReading) {
        m_file = document().file();
        m_inspecting.start(
            [file = m_file, ref = place.ref](const std::stop_token& stop) { return Reading(*file, ref, stop); },
            [this](const Reading& reading) { showReading(reading); });
    } else if (!m_inspecting.isRunning()) {
        showTrail();
        showFocus(place.focus);
    }
}

void StructurePage::showReading(const Reading& reading)
{
    const browse::Inspection& inspection = *reading.inspection;
    m_indexTop = reading.indexTop;
    m_hex->setFile(m_file);
    m_fields->fields().show(m_file, reading.inspection);
    arrangeFields();
    m_parts->setLinks(linksToParts(reading.parts, navigator()));

    const bool matches = inspection.checksum == browse::ChecksumState::Matches;
    const bool hasChecksum = inspection.checksum != browse::ChecksumState::None;
    m_checksumIcon->setPixmap(toneIcon(matches ? Tone::Good : Tone::Error).pixmap(QSize(14, 14), devicePixelRatio()));
    m_checksumIcon->setVisible(hasChecksum);
    m_checksum->setText(matches ? tr("checksum ok") : hasChecksum ? tr("checksum differs") : tr("no checksum"));
    if (inspection.fault)
        m_fault->showMessage(inspection.fault->isDamage() ? Tone::Error : Tone::Warning,
                             session::phraseText(toPhrase(*inspection.fault)));
    else
        m_fault->clear();
    showTrail();
    showFocus(m_place.focus);
}

/// The first group of a v2 B-tree header holds what is stored. The header is short, so its bytes give up room.
void StructurePage::arrangeFields()
{
    const bool isSplit = m_fields->fields().inspection()->ref.kind == StructureKind::BTree2Header;
    for (int row = 0; isSplit && row < m_fields->fields().rowCount(); ++row)
        (row == 0 ? m_derived : m_fields)->setRowHidden(row, {}, true);
    if (m_derived->isHidden() != isSplit)
        return;
    m_derived->setVisible(isSplit);
    m_fields->setRootIsDecorated(!isSplit);
    if (isSplit)
        m_plainSizes = m_details->sizes();
    m_details->setSizes(isSplit ? QList{6500, 3500} : m_plainSizes);
}

void StructurePage::showTrail()
{
    const browse::Inspection& inspection = *m_fields->fields().inspection();
    const auto leadingTo = [this](const StructureRef& ref) {
        return [this, ref] { navigator()->go(session::locationOfStructure(ref)); };
    };
    std::vector<LinkRow::Link> within;
    if (!inspection.role.empty())
        within.push_back({toQt(inspection.role), leadingTo(m_indexTop.value_or(inspection.ref))});
    within.push_back({tr("%1 at %2").arg(toQt(inspection.title), session::addressText(inspection.ref.address)),
                      leadingTo(inspection.ref)});
    m_breadcrumb->showTrail(within);
}

/// Once for each visit; after that the selection is the user's, and a reload only refreshes what it shows.
void StructurePage::showFocus(format::ByteRange focus)
{
    if (std::exchange(m_isFocusShown, true)) {
        showChunkLinks();
        showIndexAround(m_fields->fields().rowAt(m_fields->currentIndex()).source->ref);
        return;
    }
    const bool isField = m_fields->selectBytes(focus);
    showSelectedField();
    if (!isField || focus.size > m_hex->highlighted().size)
        m_hex->mark(m_fields->fields().inspection()->bytes, focus);
}

void StructurePage::showSelectedField()
{
    const QModelIndexList selected = m_fields->selectionModel()->selectedRows();
    const items::FieldRow& row = m_fields->fields().rowAt(selected.value(0));
    if (row.source == nullptr)
        return;
    showChunkLinks();
    const format::ByteRange bytes = row.field != nullptr ? row.field->bytes : format::ByteRange();
    m_hex->mark(row.source->bytes, bytes);
    if (!m_inspecting.isRunning()) {
        m_place.focus = bytes;
        navigator()->rememberFocus(bytes);
    }

    QString text = toQt(format::infoOf(row.source->ref.kind).explanation);
    if (row.field != nullptr) {
        const QString where =
            bytes.size == 0 ? QString()
                            : tr(" (%1 at %2)").arg(session::bytesText(bytes.size), session::addressText(bytes.start));
        text = QString("%1%2: %3").arg(toQt(row.field->name).left(80), where, toQt(row.field->explanation));
    }
    m_explanation->setText(text);
    showIndexAround(row.source->ref);
}

/// For a chunk, or a selected field of its record: the ways to its other two sides.
void StructurePage::showChunkLinks()
{
    const StructureRef shown = m_fields->fields().inspection()->ref;
    const std::optional<StructureRef> chunk =
        shown.kind == StructureKind::Chunk
            ? shown
            : chunkOfRow(m_fields->fields(), m_fields->selectionModel()->selectedRows().value(0));
    std::vector<LinkRow::Link> links;
    if (chunk && chunk->context.owner.isDefined()) {
        if (shown.kind == StructureKind::Chunk)
            links.push_back({tr("chunk's record"), [this, chunk] { navigator()->goToRecordOf(*chunk); }});
        else
            links.push_back(
                {tr("chunk's bytes"), [this, chunk] { navigator()->go(session::locationOfStructure(*chunk)); }});
        links.push_back({tr("chunk in the picture"), [this, chunk] { navigator()->goToPictureOf(*chunk); }});
    }
    m_chunkLinks->setLinks(std::move(links));
}

void StructurePage::showIndexAround(const StructureRef& ref)
{
    const bool isIndex = browse::isIndexNode(m_fields->fields().inspection()->ref.kind);
    m_index->setVisible(isIndex);
    if (isIndex && browse::isIndexNode(ref.kind))
        m_index->showNode(ref);
}

void StructurePage::chooseByte(format::Address address)
{
    const format::ByteRange byte{address, 1};
    if (m_fields->selectBytes(byte)) {
        showSelectedField();
        return;
    }
    const format::ByteRange structure = m_fields->fields().inspection()->bytes;
    m_hex->mark(structure, byte);
    if (structure.contains(address))
        m_explanation->setText(tr("No field covers the byte at %1.").arg(session::addressText(address)));
    else
        navigator()->goToAddress(address);
}

} // namespace h5loupe::gui
