#include "gui/picture/picture_view.h"

#include "gui/picture/mark_legend.h"
#include "gui/picture/plane_controls.h"
#include "gui/picture/plane_view.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/link_row.h"
#include "model/session/display.h"
#include "model/trace/report.h"

#include <QCheckBox>

namespace h5loupe::gui
{
namespace
{

QWidget* paneOf(PlaneView* view, MarkLegend* legend)
{
    auto* pane = new QWidget;
    QVBoxLayout* column = tightColumn(pane);
    column->setSpacing(0);
    column->addWidget(view, 1);
    column->addWidget(legend);
    return pane;
}

/// As NumPy spells it: "[17, :, :]". Empty where the plane is the whole dataset.
QString cutText(const picture::Plane& plane)
{
    if (plane.origin.size() == (plane.rowAxis ? 2 : 1))
        return {};
    QStringList indexes;
    for (std::size_t axis = 0; axis < plane.origin.size(); ++axis)
        indexes << (plane.runsAlong(axis) ? ":" : QString::number(plane.origin[axis]));
    return '[' + indexes.join(", ") + ']';
}

QString sourcesCaption(const picture::SourceMap& map)
{
    if (map.sources.size() != 1)
        return PictureView::tr("Sources by mapping number");
    const sets::Source& source = map.sources.begin()->second;
    return source.file == "." ? PictureView::tr("From %1 in this file").arg(session::nameText(source.object))
                              : PictureView::tr("From %1").arg(session::nameText(source.file));
}

} // namespace

PictureView::PictureView(QWidget* parent)
    : QWidget(parent),
      m_reader(new session::PictureReader(this)),
      m_controls(new QWidget),
      m_logarithmic(new QCheckBox(tr("Log"))),
      m_trimmed(new QCheckBox(tr("Trim"))),
      m_heat(new QCheckBox(tr("Reads"))),
      m_notice(new Banner),
      m_panes(new QBoxLayout(QBoxLayout::LeftToRight)),
      m_picture(new PlaneView(m_reader, Ramp::Values)),
      m_pictureLegend(new MarkLegend(Ramp::Values)),
      m_map(new PlaneView(m_reader, Ramp::Sizes)),
      m_mapLegend(new MarkLegend(Ramp::Sizes)),
      m_note(noteLabel()),
      m_slider(new FrameSlider(m_reader)),
      m_readout(plainLabel()),
      m_nextBad(new LinkButton(tr("Next bad chunk")))
{
    m_picture->setAccessibleName(tr("Picture of the values"));
    m_map->setAccessibleName(tr("Chunk map"));
    m_logarithmic->setAccessibleName(tr("Logarithmic scale"));
    m_logarithmic->setToolTip(tr("Use a logarithmic scale. Zero and negative values lie at its low end"));
    m_trimmed->setAccessibleName(tr("Trim the scale"));
    m_trimmed->setToolTip(tr("Leave the lowest and the highest 1% of the values out of the scale"));
    m_heat->setAccessibleName(tr("Colour the chunks by reads"));
    m_heat->setToolTip(tr("Colour the chunk map by how often your program read each chunk"));
    m_heat->setChecked(true);
    m_heat->hide();
    m_readout->setWordWrap(false);
    m_readout->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* controls = tightRow(m_controls);
    controls->addStretch();
    for (QWidget* control : std::initializer_list<QWidget*>{new AxisChooser(m_reader), m_logarithmic, m_trimmed, m_heat,
                                                            m_picture->makeZoomButtons()})
        controls->addWidget(control);

    m_mapPane = paneOf(m_map, m_mapLegend);
    m_panes->addWidget(paneOf(m_picture, m_pictureLegend), 1);
    m_panes->addWidget(m_mapPane, 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_readout, 1);
    bottom->addWidget(m_nextBad);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(m_notice);
    column->addLayout(m_panes, 1);
    column->addWidget(m_note);
    column->addWidget(m_slider);
    column->addLayout(bottom);

    connectView(m_picture);
    connectView(m_map);
    connect(m_picture, &PlaneView::clicked, this, &PictureView::placeCursor);
    connect(m_picture, &PlaneView::entered, this,
            [this](picture::Spot spot) { emit elementOpened(m_reader->plane().elementAt(spot)); });
    connect(m_map, &PlaneView::clicked, this, &PictureView::openChunk);
    connect(m_map, &PlaneView::entered, this, &PictureView::openChunk);
    connect(m_logarithmic, &QCheckBox::toggled, this, &PictureView::showFrame);
    connect(m_trimmed, &QCheckBox::toggled, this, &PictureView::showFrame);
    connect(m_heat, &QCheckBox::toggled, this, &PictureView::showMap);
    connect(m_slider, &FrameSlider::refused, this,
            [this](const QString& reason) { m_notice->showMessage(Tone::Warning, reason); });
    connect(m_nextBad, &LinkButton::clicked, this, [this] {
        const verify::ObjectReport* report = m_reader->verification().report;
        if (report != nullptr && !report->badChunks.ordinals.empty())
            showChunk(picture::nextBadChunk(*m_reader->dataset(), *report, cursorElement()));
    });
    connect(m_reader, &session::PictureReader::planeChanged, this, &PictureView::showLayout);
    connect(m_reader, &session::PictureReader::frameChanged, this, &PictureView::showFrame);
    connect(m_reader, &session::PictureReader::mapChanged, this, &PictureView::showMap);
    showFrame();
    showMap();
}

void PictureView::showChunk(const picture::Coordinates& element)
{
    const session::DatasetPointer& dataset = m_reader->dataset();
    if (dataset == nullptr || !dataset->object().isChunked() ||
        !std::ranges::equal(element, dataset->shape(), std::less()))
        return;
    m_hover.reset();
    m_readoutView = m_map;
    // Back from the chunk's record, the view is as it was left.
    if (cursorElement() != element || !m_reader->plane().contains(*m_cursor))
        m_reader->setPlane(
            throughChunk(m_reader->plane(), dataset->shape(), dataset->object().layout->chunkShape, element));
    placeCursor(m_reader->plane().spotOf(element));
}

void PictureView::setReads(std::shared_ptr<const trace::ChunkedReads> reads)
{
    if (reads == m_reads)
        return;
    m_reads = std::move(reads);
    m_heat->setVisible(m_reads != nullptr);
    showMap();
}

void PictureView::connectView(PlaneView* view)
{
    connect(view, &PlaneView::hovered, this, [this, view](std::optional<picture::Spot> spot) {
        m_hover.reset();
        if (spot)
            m_hover.emplace(view, *spot);
        showReadout();
    });
    connect(view, &PlaneView::cursorMoved, this, [this, view](picture::Spot spot) {
        m_hover.reset();
        m_readoutView = view;
        m_reader->setPlane(including(m_reader->plane(), spot));
        placeCursor(spot);
    });
    connect(view, &PlaneView::clicked, this, [this, view] { m_readoutView = view; });
    connect(view, &PlaneView::frameStepped, m_slider, &FrameSlider::step);
}

/// Under a line, the map is a strip with the same axis.
void PictureView::showLayout()
{
    const picture::Plane& plane = m_reader->plane();
    const session::DatasetPointer& dataset = m_reader->dataset();
    const bool isVirtual = dataset != nullptr && picture::asVirtual(*dataset) != nullptr;
    m_map->setAccessibleName(isVirtual ? tr("Source map") : tr("Chunk map"));
    m_mapPane->setVisible(isVirtual || (dataset != nullptr && dataset->object().isChunked()));
    m_panes->setDirection(plane.rowAxis ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_panes->setStretch(1, plane.rowAxis ? 1 : 0);
    m_map->setMaximumHeight(plane.rowAxis ? QWIDGETSIZE_MAX : m_map->minimumHeight());
    if (dataset == nullptr || plane.rowAxis != m_cursorPlane.rowAxis || plane.columnAxis != m_cursorPlane.columnAxis) {
        m_hover.reset();
        m_notice->clear();
        placeCursor(std::nullopt);
    }
}

void PictureView::showFrame()
{
    const auto& frame = m_reader->frame();
    const bool hasNumbers = !m_reader->quantities().empty();
    if (frame != nullptr && hasNumbers) {
        const picture::Cells& cells = frame->cells;
        const picture::Scale scale(m_trimmed->isChecked() ? cells.trimmedRange : cells.range,
                                   m_logarithmic->isChecked());
        m_picture->showCells({frame, &cells}, scale, tr("Reading…"));
        m_pictureLegend->showCounts(&cells, cutText(cells.plane));
    } else {
        m_picture->showCells(nullptr, {},
                             !m_reader->problem().empty() ? session::phraseText(m_reader->problem())
                             : hasNumbers || m_reader->dataset() == nullptr
                                 ? tr("Reading…")
                                 : tr("These values are not numbers. The table shows them."));
        m_pictureLegend->showCounts(nullptr, {});
    }
    showNote();
    showReadout();
}

void PictureView::showMap()
{
    const auto& map = m_reader->map();
    if (map != nullptr && m_reads != nullptr && m_heat->isChecked()) {
        showHeat(*map);
    } else if (map != nullptr) {
        using State = picture::MappedChunk::State;
        m_map->setRamp(Ramp::Sizes);
        m_map->showCells({map, &map->cells}, {map->cells.range, false}, {});
        m_mapLegend->showCounts(&map->cells, tr("Chunks by size"),
                                !map->has(State::Read)    ? tr("checksum ok")
                                : map->has(State::Proved) ? tr("read, some with no checksum")
                                                          : tr("read, no checksum"));
    } else if (const auto& sources = m_reader->sourceMap()) {
        m_map->setRamp(Ramp::Counts);
        m_map->showCells({sources, &sources->cells}, {sources->cells.range, false}, {});
        // Its cells are samples, so the counts are left to the picture.
        const picture::Cells uncounted;
        m_mapLegend->showCounts(&uncounted, sourcesCaption(*sources));
    } else {
        m_map->showCells(nullptr, {}, {});
        m_mapLegend->showCounts(nullptr, {});
    }
    const verify::ObjectReport* report = m_reader->verification().report;
    m_nextBad->setVisible(report != nullptr && !report->badChunks.ordinals.empty());
    showNote();
    showReadout();
}

void PictureView::showHeat(const picture::ChunkMap& map)
{
    auto cells = std::make_shared<picture::Cells>(map.cells);
    for (std::size_t cell = 0; cell < map.chunks.size(); ++cell) {
        cells->numbers[cell] = static_cast<double>(m_reads->loadsOf(map.chunks[cell].offset));
        if (cells->marks[cell] == picture::Mark::Unchecked)
            cells->marks[cell] = picture::Mark::Number;
    }
    cells->measure();
    // One scale for all frames.
    const auto most = std::ranges::max_element(m_reads->chunks, {}, &chunking::ChunkCount::count);
    cells->range = {0, most != m_reads->chunks.end() ? static_cast<double>(most->count) : 1, 1};
    m_map->setRamp(Ramp::Counts);
    m_map->showCells(cells, {cells->range, false}, {});
    m_mapLegend->showCounts(cells.get(), tr("Chunks by your program's reads"));
}

void PictureView::showNote()
{
    QStringList sentences;
    if (const auto& frame = m_reader->frame(); frame != nullptr && !m_reader->quantities().empty()) {
        const picture::Cells& cells = frame->cells;
        if (!frame->isComplete() && cells.plane.rowAxis)
            sentences << tr("The picture takes 1 in %1 rows and 1 in %2 columns. Zoom in for more.")
                             .arg(session::countText(cells.rows.step), session::countText(cells.columns.step));
        else if (!frame->isComplete())
            sentences
                << tr("The line takes 1 in %1 elements. Zoom in for more.").arg(session::countText(cells.columns.step));
        if (m_logarithmic->isChecked() && !m_picture->scale().isLogarithmic() && !cells.range.isEmpty())
            sentences << tr("No value on the scale is above 0, so it stays linear.");
    }
    if (const auto& map = m_reader->map(); map != nullptr && map->chunksInCell > 1)
        sentences
            << tr("The map shows 1 in %1 chunks, known bad ones first.").arg(session::countText(map->chunksInCell));
    m_note->setText(sentences.join(' '));
    m_note->setVisible(!sentences.isEmpty());
}

void PictureView::placeCursor(std::optional<picture::Spot> spot)
{
    m_cursor = spot;
    m_cursorPlane = m_reader->plane();
    m_picture->setCursorSpot(spot);
    m_map->setCursorSpot(spot);
    showReadout();
}

void PictureView::showReadout()
{
    for (PlaneView* view : {m_picture, m_map})
        view->setAccessibleDescription(m_cursor ? view->textAt(*m_cursor) : QString());
    const QString text = m_hover ? m_hover->first->textAt(m_hover->second) : m_readoutView->accessibleDescription();
    m_readout->setForegroundRole(text.isEmpty() ? QPalette::PlaceholderText : QPalette::WindowText);
    m_readout->setText(!text.isEmpty() ? text
                       : m_reader->map() != nullptr
                           ? tr("Scroll to zoom, drag to pan. Click a chunk for its record and bytes.")
                           : tr("Scroll to zoom, drag to pan."));
}

void PictureView::openChunk(picture::Spot spot)
{
    const auto& map = m_reader->map();
    const auto cell = map != nullptr ? map->cells.cellAt(spot) : std::nullopt;
    if (!cell)
        return;
    const picture::MappedChunk& chunk = map->chunks[*cell];
    const picture::Plane& view = m_reader->plane();
    placeCursor(
        picture::Spot{std::max(chunk.start.row, view.rows.first), std::max(chunk.start.column, view.columns.first)});
    emit chunkOpened(map->cells.plane.elementAt(chunk.start));
}

std::optional<picture::Coordinates> PictureView::cursorElement() const
{
    return m_cursor ? std::optional(m_reader->plane().elementAt(*m_cursor)) : std::nullopt;
}

} // namespace h5loupe::gui
