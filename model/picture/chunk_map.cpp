#include "model/picture/chunk_map.h"

#include "model/values/chunk_finder.h"
#include "model/values/chunk_reader.h"

#include <algorithm>
#include <tuple>

namespace h5loupe::picture
{
namespace
{

using State = MappedChunk::State;

Mark markOfChunk(State state)
{
    switch (state) {
    case State::Absent:
        return Mark::Absent;
    case State::Unchecked:
        return Mark::Unchecked;
    case State::Read:
    case State::Proved:
        return Mark::Number;
    case State::Unreadable:
        return Mark::Unreadable;
    case State::Bad:
        break;
    }
    return Mark::Bad;
}

Dimensions toDimensions(const Coordinates& element)
{
    Dimensions dimensions;
    for (const std::uint64_t index : element)
        dimensions.append(index);
    return dimensions;
}

/// The first index of the slice among `count` from `first`.
std::optional<std::uint64_t> firstSampleIn(const values::Slice& slice, std::uint64_t first, std::uint64_t count)
{
    const std::uint64_t position = first <= slice.start ? 0 : format::divideUp(first - slice.start, slice.step);
    return position < slice.count && slice.at(position) - first < count ? std::optional(slice.at(position))
                                                                        : std::nullopt;
}

class Mapper
{
public:
    Mapper(const values::DatasetValues& dataset, const Plane& plane, const Frame& frame,
           const Verification& verification, const std::stop_token& stop)
        : m_dataset(dataset),
          m_plane(plane),
          m_frame(frame),
          m_verification(verification),
          m_format(dataset.object()),
          m_reader(dataset.file(), stop),
          m_height(plane.rowAxis ? m_format.grid().chunkShape()[*plane.rowAxis] : 1),
          m_width(m_format.grid().chunkShape()[plane.columnAxis])
    {
    }

    ChunkMap run() &&
    {
        layOutCells();
        if (m_map.chunksInCell > 1)
            preferBadChunks();
        lookUpChunks();
        m_map.cells.measure();
        if (!m_map.cells.range.isEmpty())
            m_map.cells.range.low = 0;
        m_map.plainBytes = m_format.plainBytes();
        return std::move(m_map);
    }

private:
    void layOutCells()
    {
        const auto chunksUnder = [](Span span, std::uint64_t size) {
            return values::Slice{span.first - span.first % size, (span.end() - 1) / size - span.first / size + 1, size};
        };
        Cells& cells = m_map.cells;
        cells = {m_plane, chunksUnder(m_plane.rows, m_height), chunksUnder(m_plane.columns, m_width)};
        while (format::cappedProduct(cells.rows.count, cells.columns.count) > ChunkMap::mostCells) {
            values::Slice& longer = cells.rows.count > cells.columns.count ? cells.rows : cells.columns;
            longer = {longer.start, format::divideUp(longer.count, 2), 2 * longer.step};
            m_map.chunksInCell *= 2;
        }
        m_map.chunks.resize(cells.rows.count * cells.columns.count);
        for (std::size_t cell = 0; cell < m_map.chunks.size(); ++cell)
            m_map.chunks[cell].start = cells.startOf(cell);
    }

    Dimensions offsetOf(Spot start) const
    {
        Dimensions offset = toDimensions(m_plane.elementAt(start));
        for (std::size_t axis = 0; axis < offset.size(); ++axis)
            offset[axis] -= offset[axis] % m_format.grid().chunkShape()[axis];
        return offset;
    }

    void preferBadChunks()
    {
        const auto prefer = [this](std::span<const std::uint64_t> offset) {
            const Spot start = m_plane.spotOf(offset);
            const auto cell = m_map.cells.cellAt(start);
            if (cell && std::ranges::equal(offsetOf(start), offset))
                m_map.chunks[*cell].start = start;
        };
        const auto preferAll = [&](values::GapKind kind, const verify::ChunkList& verified) {
            for (const values::Gap& gap : m_frame.values.gaps) {
                if (gap.kind() == kind && gap.chunk)
                    prefer(*gap.chunk);
            }
            Dimensions offset;
            for (const std::uint64_t ordinal : verified.ordinals) {
                m_format.grid().offsetOfOrdinal(ordinal, offset);
                prefer(offset);
            }
        };
        const verify::ObjectReport nothing;
        const verify::ObjectReport& report = m_verification.report != nullptr ? *m_verification.report : nothing;
        preferAll(values::GapKind::Unreadable, report.uncheckedChunks);
        preferAll(values::GapKind::Unreadable, report.unreadChunks);
        preferAll(values::GapKind::Bad, report.badChunks);
    }

    void lookUpChunks()
    {
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        order.reserve(m_map.chunks.size());
        for (std::size_t cell = 0; cell < m_map.chunks.size(); ++cell)
            order.emplace_back(m_format.grid().ordinalOf(offsetOf(m_map.chunks[cell].start)), cell);
        std::ranges::sort(order);
        std::vector<values::WantedChunk> wanted;
        wanted.reserve(order.size());
        for (const auto& entry : order)
            wanted.push_back({entry.first});
        values::ChunkFinder finder(m_reader, m_dataset.object(), m_format.grid());
        finder.find(wanted);

        // One sound chunk says nothing of the others in its block, unless they were unpacked too.
        const bool speaksForBlock = m_map.chunksInCell == 1 || m_frame.isComplete() || m_verification.isComplete;
        m_map.cells.numbers.resize(order.size());
        m_map.cells.marks.resize(order.size());
        for (std::size_t place = 0; place < order.size(); ++place) {
            const std::size_t cell = order[place].second;
            MappedChunk& chunk = m_map.chunks[cell];
            const Dimensions offset = offsetOf(chunk.start);
            chunk.offset.assign(offset.begin(), offset.end());
            chunk.bytes = wanted[place].bytes;
            std::tie(chunk.state, chunk.cause) = judge(chunk.start, wanted[place]);
            m_map.cells.numbers[cell] = static_cast<double>(chunk.bytes.size);
            const Mark mark = markOfChunk(chunk.state);
            m_map.cells.marks[cell] = mark == Mark::Number && !speaksForBlock ? Mark::Unchecked : mark;
        }
    }

    std::pair<State, Phrase> judge(Spot start, const values::WantedChunk& found)
    {
        const Dimensions offset = offsetOf(start);
        const auto lostTo = [&](const values::GapCause& cause) {
            const values::Gap gap{cause, 0, Coordinates(offset.begin(), offset.end()), 1};
            return std::pair(gap.kind() == values::GapKind::Bad ? State::Bad : State::Unreadable, toPhrase(gap));
        };
        if (found.fault != nullptr)
            return lostTo(*found.fault);
        if (!found.bytes.start.isDefined())
            return {State::Absent, {}};
        if (!m_reader.holds(found.bytes))
            return lostTo(values::faultOfShortRead(m_reader, m_format.refOf(found.bytes), {}));

        const std::optional<std::uint64_t> sample = sampleOf(start);
        const values::Gap* gap = sample ? m_frame.values.gapAt(*sample) : nullptr;
        if (gap != nullptr && gap->kind() != values::GapKind::Absent)
            return lostTo(gap->cause);
        if (const verify::ObjectReport* report = m_verification.report) {
            const auto isIn = [&](const verify::ChunkList& list) {
                return std::ranges::binary_search(list.ordinals, found.ordinal);
            };
            const std::string subject = "The chunk at " + format::coordinatesText(offset);
            if (isIn(report->badChunks))
                return {State::Bad, subject + " was found bad when the data was verified."};
            if (isIn(report->uncheckedChunks) || isIn(report->unreadChunks))
                return {State::Unreadable, subject + " could not be read when the data was verified."};
        }
        // A writer may have stored it since the frame found it absent.
        if (gap != nullptr || (!sample && !m_verification.isComplete))
            return {State::Unchecked, {}};
        const bool isProved = filter::provesBytes(m_format.pipeline(), m_format.filterMaskOf(offset, found.filterMask));
        return {isProved ? State::Proved : State::Read, {}};
    }

    /// The position of an element that the frame has read from the chunk.
    std::optional<std::uint64_t> sampleOf(Spot start) const
    {
        const auto row = firstSampleIn(m_frame.cells.rows, start.row, m_height);
        const auto column = firstSampleIn(m_frame.cells.columns, start.column, m_width);
        return row && column ? std::optional(m_frame.cells.positionOf(*m_frame.cells.cellAt({*row, *column})))
                             : std::nullopt;
    }

    const values::DatasetValues& m_dataset;
    const Plane& m_plane;
    const Frame& m_frame;
    Verification m_verification;
    values::ChunkFormat m_format;
    format::Reader m_reader;
    /// Of a chunk, in the plane.
    std::uint64_t m_height;
    std::uint64_t m_width;
    ChunkMap m_map;
};

} // namespace

bool ChunkMap::has(MappedChunk::State state) const
{
    return std::ranges::find(chunks, state, &MappedChunk::state) != chunks.end();
}

ChunkMap mapChunks(const values::DatasetValues& dataset, const Plane& plane, const Frame& frame,
                   const Verification& verification, const std::stop_token& stop)
{
    return Mapper(dataset, plane, frame, verification, stop).run();
}

Coordinates nextBadChunk(const values::DatasetValues& dataset, const verify::ObjectReport& report,
                         const std::optional<Coordinates>& element)
{
    const index::ChunkGrid grid(dataset.object());
    const std::vector<std::uint64_t>& ordinals = report.badChunks.ordinals;
    const auto next =
        element ? std::ranges::upper_bound(ordinals, grid.ordinalOf(toDimensions(*element))) : ordinals.end();
    const std::uint64_t ordinal = next != ordinals.end() ? *next : ordinals.front();
    return grid.elementsOf(ordinal, ordinal).first;
}

} // namespace h5loupe::picture
