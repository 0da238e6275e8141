#include "gui/object/plan_panel.h"

#include "gui/picture/chunk_grid_view.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/theme.h"
#include "model/base/text.h"
#include "model/chunking/projection.h"
#include "model/chunking/repack_remedy.h"
#include "model/items/reads_tables.h"
#include "model/session/display.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace h5loupe::gui
{

namespace
{

QString chunkShapeText(const chunking::Tiling& tiling)
{
    return session::toQt(format::shapeText(tiling.chunk));
}

} // namespace

PlanPanel::PlanPanel(session::Navigator* navigator, QWidget* parent)
    : QWidget(parent),
      m_navigator(navigator),
      m_selection(new QLineEdit),
      m_weight(new QSpinBox),
      m_remove(new QPushButton(tr("Remove"))),
      m_table(new DataTable(tr("Planned reads"))),
      m_presentMap(new ChunkGridView(tr("chunks touched"), tr("touched"))),
      m_proposedMap(new ChunkGridView(tr("chunks touched"), tr("touched"))),
      m_outcome(plainLabel()),
      m_chunk(new QLineEdit),
      m_repack(new QPushButton(tr("Repack…")))
{
    m_presentMap->setAccessibleName(tr("Chunks touched now"));
    m_proposedMap->setAccessibleName(tr("Chunks touched after repacking"));
    m_table->setEmptyText(tr("Type a selection above, or choose a usual read."));
    auto* maps = new QWidget;
    QHBoxLayout* mapRow = tightRow(maps);
    mapRow->setSpacing(fontMetrics().height());
    mapRow->addWidget(m_presentMap);
    mapRow->addWidget(m_proposedMap);
    QVBoxLayout* column = tightColumn(this);
    column->addLayout(makeReadRow());
    column->addWidget(rememberedSplitter("plan", Qt::Horizontal, {m_table, maps}, {54, 46}), 1);
    column->addLayout(makeOutcomeRow());

    connect(m_table, &DataTable::picked, this, [this](int row) {
        showRead(m_table->rows().itemAt(row));
        const chunking::WeightedRead& read = m_plan->reads[m_shownRead].read;
        m_selection->setText(session::toQt(chunking::selectionText(read.selection, m_tiling.shape)));
        m_weight->setValue(static_cast<int>(read.weight));
    });
    connect(navigator, &session::Navigator::readsChanged, this, [this] {
        if (isVisible())
            showDataset(m_object, m_tiling);
    });
}

QLayout* PlanPanel::makeReadRow()
{
    m_selection->setAccessibleName(tr("Selection to plan for"));
    m_selection->setPlaceholderText(tr("A read, such as :, 10, 20"));
    m_selection->setToolTip(tr("A selection, as NumPy writes it. Enter adds it"));
    m_weight->setAccessibleName(tr("Weight"));
    m_weight->setToolTip(tr("How often it is read, against the others. Add a read again to change its weight"));
    m_weight->setPrefix("× ");
    m_weight->setRange(1, static_cast<int>(chunking::largestWeight));
    m_weight->setMaximumWidth(fontMetrics().horizontalAdvance("× 1000000") + 24);
    auto* row = new QHBoxLayout;
    row->addWidget(m_selection, 1);
    row->addWidget(m_weight);
    const auto addButton = [&](const QString& text, const QString& toolTip, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setToolTip(toolTip);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    const auto addUsual = [this](values::Selection (*usual)(const chunking::Shape&)) {
        return [=, this] { addRead({usual(m_tiling.shape), static_cast<std::uint64_t>(m_weight->value())}); };
    };
    addButton(tr("Add"), tr("Add the selection, with this weight"), [this] { addTypedRead(); });
    addButton(tr("Frame"), tr("Add one step of the first axis"), addUsual(chunking::oneFrame));
    addButton(tr("Time Series"), tr("Add all of the first axis at one point"), addUsual(chunking::oneTimeSeries));
    m_fromTrace =
        addButton(tr("From Trace"), tr("Take the selections that your program made, in the Reads view"), [this] {
            m_areReadsChosen = true;
            setReads(*tracedReads(), 0);
        });
    row->addWidget(m_remove);
    connect(m_selection, &QLineEdit::returnPressed, this, &PlanPanel::addTypedRead);
    connect(m_remove, &QPushButton::clicked, this, &PlanPanel::removeSelectedRead);
    return row;
}

QLayout* PlanPanel::makeOutcomeRow()
{
    m_chunk->setAccessibleName(tr("Chunk shape"));
    m_chunk->setToolTip(tr("Type another shape to see what it costs. Empty it for the suggestion"));
    m_chunk->setFixedWidth(fontMetrics().horizontalAdvance("1000 × 100 × 100 × 100"));
    m_repack->setToolTip(tr("Save a copy of the file in which this dataset has these chunks"));
    m_outcome->setMinimumWidth(100);
    auto* label = new QLabel(tr("New chunks"));
    label->setBuddy(m_chunk);
    auto* row = new QHBoxLayout;
    row->addWidget(m_outcome, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{label, m_chunk, m_repack})
        row->addWidget(part);
    connect(m_chunk, &QLineEdit::editingFinished, this, &PlanPanel::takeTypedChunk);
    connect(m_repack, &QPushButton::clicked, this, &PlanPanel::repack);
    return row;
}

const PlanPanel::Reads* PlanPanel::tracedReads() const
{
    const trace::ObjectReads* object = m_navigator->reads() != nullptr ? m_navigator->reads()->find(m_object) : nullptr;
    const bool fits = object != nullptr && object->chunked && !object->chunked->selections.empty() &&
                      std::ranges::equal(object->chunked->tiling.shape, m_tiling.shape, std::less_equal());
    return fits ? &object->chunked->selections : nullptr;
}

void PlanPanel::showDataset(Address object, const chunking::Tiling& tiling)
{
    const bool isSame = object == m_object && tiling.rank() == m_tiling.rank();
    const bool isUnchanged = isSame && tiling == m_tiling;
    m_object = object;
    m_tiling = tiling;
    m_fromTrace->setEnabled(tracedReads() != nullptr);
    if (!isSame) {
        m_areReadsChosen = false;
        m_typedChunk.reset();
        m_selection->clear();
        m_weight->setValue(1);
    }
    Reads reads = m_reads;
    if (m_areReadsChosen)
        std::erase_if(reads, [&](const auto& read) { return !read.selection.liesWithin(tiling.shape); });
    else if (tracedReads() != nullptr)
        reads = *tracedReads();
    else
        reads = {{chunking::oneFrame(tiling.shape)}, {chunking::oneTimeSeries(tiling.shape)}};
    if (!isUnchanged || reads != m_reads)
        setReads(std::move(reads), isSame ? m_shownRead : 0);
}

void PlanPanel::addRead(const chunking::WeightedRead& read)
{
    Reads reads = m_areReadsChosen || tracedReads() != nullptr ? m_reads : Reads();
    const auto place = static_cast<std::size_t>(
        std::ranges::find_if(reads,
                             [&](const auto& each) {
                                 return chunking::selectionText(each.selection, m_tiling.shape) ==
                                        chunking::selectionText(read.selection, m_tiling.shape);
                             }) -
        reads.begin());
    if (place == chunking::mostPlannedReads)
        return refuse("A plan takes at most " + countOf(place, "read") + '.');
    reads.resize(std::max(reads.size(), place + 1));
    reads[place] = read;
    m_areReadsChosen = true;
    setReads(std::move(reads), place);
}

void PlanPanel::addTypedRead()
{
    if (m_selection->text().trimmed().isEmpty())
        return refuse(tr("Type a selection first, such as :, 10, 20.").toStdString());
    auto read = chunking::parseRead(m_selection->text().toStdString(), m_tiling.shape);
    if (!read)
        return refuse(read.error().message);
    if (!m_selection->text().contains('@'))
        read->weight = static_cast<std::uint64_t>(m_weight->value());
    addRead(*read);
}

void PlanPanel::removeSelectedRead()
{
    if (m_shownRead >= m_reads.size())
        return;
    Reads reads = m_reads;
    reads.erase(reads.begin() + static_cast<std::ptrdiff_t>(m_shownRead));
    m_areReadsChosen = true;
    setReads(std::move(reads), 0);
}

void PlanPanel::takeTypedChunk()
{
    if (!m_chunk->isModified())
        return;
    m_typedChunk.reset();
    if (!m_chunk->text().trimmed().isEmpty()) {
        const auto chunk = chunking::parseChunk(m_chunk->text().toStdString(), m_tiling);
        if (!chunk) {
            m_repack->setEnabled(false);
            return refuse(chunk.error().message);
        }
        m_typedChunk = *chunk;
    }
    replan(m_shownRead);
}

void PlanPanel::setReads(Reads reads, std::size_t selected)
{
    m_reads = std::move(reads);
    replan(selected);
}

void PlanPanel::replan(std::size_t selected)
{
    m_repack->setEnabled(false);
    m_planning.start(
        [tiling = m_tiling, reads = m_reads, chunk = m_typedChunk](const std::stop_token&) {
            return std::make_shared<const chunking::Plan>(makePlan(tiling, reads, chunk));
        },
        [this, selected](const std::shared_ptr<const chunking::Plan>& plan) {
            m_plan = plan;
            m_table->setTable(items::planTable(plan));
            m_outcome->setPalette({});
            m_outcome->setText(session::toQt(describe(*plan)));
            m_chunk->setText(chunkShapeText(plan->proposed));
            m_repack->setEnabled(!plan->keepsChunks());
            showRead(selected < plan->reads.size() ? selected : 0);
            m_table->selectKey(m_shownRead);
        });
}

void PlanPanel::showRead(std::size_t item)
{
    m_shownRead = item;
    m_remove->setEnabled(item < m_reads.size());
    m_proposedMap->setVisible(!m_plan->keepsChunks() && item < m_plan->reads.size());
    if (item >= m_plan->reads.size())
        return m_presentMap->showText(tr("The chunks that a read touches are drawn here."));
    const picture::Plane plane = chunking::planeFor(std::array{m_plan->present, m_plan->proposed});
    const auto draw = [&](ChunkGridView* map, const chunking::Tiling& tiling, const QString& title) {
        map->showCells(
            std::make_shared<picture::Cells>(projectSelection(tiling, plane, m_plan->reads[item].read.selection)),
            title.arg(chunkShapeText(tiling)));
    };
    draw(m_presentMap, m_plan->present, tr("Now: %1"));
    draw(m_proposedMap, m_plan->proposed, tr("Then: %1"));
}

void PlanPanel::refuse(const std::string& reason)
{
    QPalette colours;
    colours.setColor(QPalette::WindowText, toneColor(Tone::Error, palette()));
    m_outcome->setPalette(colours);
    m_outcome->setText("✕ " + session::nameText(reason));
}

void PlanPanel::repack()
{
    session::Document& document = m_navigator->document();
    const diagnosis::ObjectName dataset{.address = m_object, .path = m_navigator->current().path};
    emit document.cureRequested(chunking::repackTo(document.file()->path(), dataset, m_plan->proposed.chunk));
}

} // namespace h5loupe::gui
