#include "model/session/picture_reader.h"

#include "model/session/display.h"
#include "model/values/element_text.h"
#include "model/values/stored_targets.h"

namespace h5loupe::session
{

PictureReader::PictureReader(QObject* parent) : QObject(parent)
{
    // A read that the user has moved on from gets this long to end, so that quick frames play under a dragged slider.
    m_patience.setInterval(150);
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, &PictureReader::readFrame);
}

void PictureReader::setDataset(DatasetPointer dataset)
{
    if (dataset == m_dataset)
        return;
    const DatasetPointer old = std::exchange(m_dataset, std::move(dataset));
    const bool keepsPlane = old && m_dataset && old->shape().size() == m_dataset->shape().size();
    m_quantities = m_dataset ? picture::quantitiesOf(m_dataset->type()) : std::vector<picture::Quantity>();
    m_quantity = keepsPlane && m_quantity < m_quantities.size() ? m_quantity : 0;
    m_mapping.cancel();
    if (keepsPlane) {
        m_plane = refitted(m_plane, old->shape(), m_dataset->shape());
    } else {
        m_patience.stop();
        m_reading.cancel();
        m_plane = m_dataset ? picture::firstPlane(m_dataset->shape()) : picture::Plane();
        m_frame = nullptr;
        m_frameDataset = nullptr;
        m_map = nullptr;
        m_sourceMap = nullptr;
        m_problem = {};
        emit frameChanged();
        emit mapChanged();
    }
    emit planeChanged();
    // Under a busy writer, a long read that always started again would never end.
    if (m_dataset && !m_reading.isRunning())
        readFrame();
}

void PictureReader::setScan(const ScanPointer& scan)
{
    const ScanPointer verified = scan != nullptr && scan->data ? scan : nullptr;
    if (std::exchange(m_scan, verified) != verified && isFrameCurrent())
        mapChunks();
}

void PictureReader::setPlane(picture::Plane plane)
{
    if (plane == m_plane)
        return;
    m_plane = std::move(plane);
    emit planeChanged();
    if (!m_reading.isRunning() || isFrameCurrent())
        readFrame();
    else if (!m_patience.isActive())
        m_patience.start();
}

void PictureReader::setQuantity(std::size_t quantity)
{
    m_quantity = quantity;
    readFrame();
}

picture::Verification PictureReader::verification() const
{
    if (m_scan == nullptr || m_dataset == nullptr || m_scan->hasChanged)
        return {};
    const verify::DataReport& data = *m_scan->data;
    const format::Address object = m_dataset->object().address();
    const auto report = data.objects.find(object);
    const bool wasReached =
        std::ranges::binary_search(data.unlinkedObjects, object) || m_scan->find(object) != scan::ObjectIndex::None;
    // The totals do not say whose chunks were left out.
    return {report != data.objects.end() ? &report->second : nullptr,
            wasReached && data.totals.chunksNotRead + data.totals.datasetsNotRead == 0};
}

bool PictureReader::isFrameCurrent() const
{
    if (m_frame == nullptr || m_frameDataset != m_dataset || m_frameQuantity != m_quantity)
        return false;
    const picture::Plane& held = m_frame->cells.plane;
    return held == m_plane || (m_frame->isComplete() && held.isSameCut(m_plane) && held.rows.contains(m_plane.rows) &&
                               held.columns.contains(m_plane.columns));
}

void PictureReader::readFrame()
{
    using Outcome = tl::expected<std::shared_ptr<const picture::Frame>, values::Refusal>;
    m_patience.stop();
    if (isFrameCurrent()) {
        m_reading.cancel();
        return mapChunks();
    }
    const auto quantity = m_quantities.empty() ? std::nullopt : std::optional(m_quantities[m_quantity]);
    m_reading.start(
        [dataset = m_dataset, plane = m_plane, quantity](const std::stop_token& stop) -> Outcome {
            return picture::readFrame(*dataset, plane, quantity, stop).map(shareLarge<picture::Frame>);
        },
        [this, dataset = m_dataset, plane = m_plane, number = m_quantity](const Outcome& frame) {
            m_frame = frame.value_or(nullptr);
            m_frameDataset = dataset;
            m_frameQuantity = number;
            m_problem = frame ? format::Phrase() : frame.error().message;
            emit frameChanged();
            mapChunks();
            if (!isFrameCurrent() && (dataset != m_dataset || plane != m_plane))
                readFrame();
        });
}

void PictureReader::mapSources()
{
    m_mapping.start(
        [dataset = m_frameDataset,
         plane = isFrameCurrent() ? m_plane : m_frame->cells.plane](const std::stop_token& stop) {
            return shareLarge(picture::mapSources(*picture::asVirtual(*dataset), plane, stop));
        },
        [this](std::shared_ptr<const picture::SourceMap> map) {
            m_map = nullptr;
            m_sourceMap = std::move(map);
            emit mapChanged();
        });
}

void PictureReader::mapChunks()
{
    if (m_frame != nullptr && picture::asVirtual(*m_frameDataset) != nullptr)
        return mapSources();
    m_sourceMap = nullptr;
    if (m_frame == nullptr || !m_frameDataset->object().isChunked()) {
        m_mapping.cancel();
        m_map = nullptr;
        emit mapChanged();
        return;
    }
    m_mapping.start(
        [dataset = m_frameDataset, plane = isFrameCurrent() ? m_plane : m_frame->cells.plane, frame = m_frame,
         reportOwner = m_scan, verified = m_frameDataset == m_dataset ? verification() : picture::Verification()](
            const std::stop_token& stop) {
            return shareLarge(picture::mapChunks(*dataset, plane, *frame, verified, stop));
        },
        [this](std::shared_ptr<const picture::ChunkMap> map) {
            m_map = std::move(map);
            emit mapChanged();
        });
}

QString PictureReader::describeValue(picture::Spot spot) const
{
    const auto cell = m_frame != nullptr ? m_frame->cells.cellAt(spot) : std::nullopt;
    const auto quantities = cell ? picture::quantitiesOf(m_frameDataset->type()) : std::vector<picture::Quantity>();
    if (quantities.empty())
        return {};
    const picture::Quantity& quantity = quantities[m_frameQuantity];
    const std::uint64_t position = m_frame->cells.positionOf(*cell);
    QString text = toQt(format::coordinatesText(m_frame->cells.plane.elementAt(m_frame->cells.startOf(*cell))));
    if (m_frame->values.isKnown(position)) {
        // A number points nowhere, so nothing is read.
        format::Reader reader(m_frameDataset->file());
        values::StoredTargets targets(reader);
        const Bytes bytes = m_frame->values.at(position).subspan(quantity.offset);
        text += " = " + toQt(elementText(*quantity.type, bytes, targets, values::cellStyle));
    }
    if (const values::Gap* gap = m_frame->values.gapAt(position))
        text += "   " + phraseText(toPhrase(*gap));
    return text;
}

QString PictureReader::describeSource(picture::Spot spot) const
{
    const auto cell = m_sourceMap->cells.cellAt(spot);
    if (!cell)
        return {};
    if (m_sourceMap->cells.marks[*cell] == picture::Mark::Absent)
        return tr("No mapping covers this, so it reads as the fill value.");
    const auto number = static_cast<std::size_t>(m_sourceMap->cells.numbers[*cell]);
    const auto found = m_sourceMap->sources.find(number);
    if (found == m_sourceMap->sources.end())
        return tr("Mapping %1 fills this. Zoom in for its source.").arg(number);
    const sets::Source& source = found->second;
    return tr("Mapping %1 fills %2 from %3:%4")
               .arg(QString::number(number), toQt(source.fills), nameText(source.file), nameText(source.object)) +
           (source.state == sets::SourceState::Found ? QString(".") : tr(", and %1.").arg(toQt(describeState(source))));
}

QString PictureReader::describeChunk(picture::Spot spot) const
{
    if (m_sourceMap != nullptr)
        return describeSource(spot);
    using State = picture::MappedChunk::State;
    const auto cell = m_map != nullptr ? m_map->cells.cellAt(spot) : std::nullopt;
    if (!cell)
        return {};
    const picture::MappedChunk& chunk = m_map->chunks[*cell];
    const QString name = toQt(format::coordinatesText(chunk.offset));
    const QString stored =
        tr("The chunk at %1 takes %2, %3 of its values' size.")
            .arg(name, bytesText(chunk.bytes.size), percentText(chunk.bytes.size, m_map->plainBytes));
    switch (chunk.state) {
    case State::Absent:
        return tr("The chunk at %1 was never written.").arg(name);
    case State::Unchecked:
        return tr("%1 It has not been unpacked, so it may be bad.").arg(stored);
    case State::Read:
        return tr("%1 It can be read, but has no checksum.").arg(stored);
    case State::Proved:
        return tr("%1 Its checksum matches.").arg(stored);
    case State::Unreadable:
    case State::Bad:
        break;
    }
    return phraseText(chunk.cause);
}

} // namespace h5loupe::session
