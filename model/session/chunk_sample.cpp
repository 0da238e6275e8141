#include "model/session/chunk_sample.h"

#include "model/content/obstacle.h"
#include "model/picture/frame.h"
#include "model/session/display.h"
#include "model/values/numbers.h"

#include <QObject>

#include <numeric>

namespace h5loupe::session
{

namespace
{

/// The first plane of a chunk, of which `shape` lies within the dataset.
picture::Cells cellsOfChunk(Bytes values, const content::Array& array, const picture::Quantity& quantity,
                            const std::vector<std::uint64_t>& shape)
{
    constexpr std::uint64_t mostAlongAxis = 1024;
    picture::Cells cells{picture::firstPlane(shape)};
    const auto thinned = [](picture::Span span) {
        const std::uint64_t step = format::divideUp(span.count, mostAlongAxis);
        return values::Slice{0, format::divideUp(span.count, step), step};
    };
    cells.rows = thinned(cells.plane.rows);
    cells.columns = thinned(cells.plane.columns);
    const auto strideOf = [&](std::size_t axis) {
        const Dimensions& chunk = array.tiling.chunkShape();
        return std::accumulate(chunk.begin() + axis + 1, chunk.end(), array.elementBytes, std::multiplies());
    };
    const std::uint64_t rowStride = cells.plane.rowAxis ? strideOf(*cells.plane.rowAxis) : 0;
    const std::uint64_t columnStride = strideOf(cells.plane.columnAxis);
    cells.numbers.resize(cells.rows.count * cells.columns.count);
    for (std::size_t cell = 0; cell < cells.numbers.size(); ++cell) {
        const picture::Spot spot = cells.startOf(cell);
        values::toDoubles(*quantity.type,
                          values.subspan(spot.row * rowStride + spot.column * columnStride + quantity.offset),
                          {&cells.numbers[cell], 1});
        cells.marks.push_back(picture::markOfNumber(cells.numbers[cell]));
    }
    cells.measure();
    return cells;
}

} // namespace

ChunkSample sampleChunk(rescue::RescuedContent& content, Address key, std::uint64_t position)
{
    ChunkSample sample;
    try {
        const content::Object object = content.read(key);
        const content::Array& array = object.dataset->array;
        const std::vector<picture::Quantity> quantities = picture::quantitiesOf(*object.type);
        if (array.chunks.empty() || quantities.empty())
            return {0, array.chunks.empty() ? QObject::tr("It has no stored values.")
                                            : QObject::tr("Its values are no numbers, so there is no picture.")};
        sample.chunks = array.chunks.size();
        const content::StoredChunk& chunk = array.chunks[std::min(position, sample.chunks - 1)];
        const Dimensions offset = array.tiling.offsetOf(chunk.number);
        std::vector<std::uint64_t> shape;
        std::ranges::transform(array.tiling.valuesAt(offset).axes, std::back_inserter(shape), &values::Slice::count);
        content::ChunkDecoder decoder(array);
        const content::LoadedChunks loaded(array, {&chunk, 1});
        sample.cells = std::make_shared<const picture::Cells>(
            cellsOfChunk(decoder.valuesOf(chunk, loaded[0]), array, quantities.front(), shape));
        const picture::Range& range = sample.cells->range;
        sample.caption = QObject::tr("From element %1").arg(toQt(format::coordinatesText(offset)));
        if (!range.isEmpty())
            sample.caption += QObject::tr(": values from %1 to %2").arg(range.low).arg(range.high);
    } catch (const content::Obstacle& obstacle) {
        sample.caption = QObject::tr("There is no picture: %1.").arg(toQt(obstacle.what()));
    }
    return sample;
}

} // namespace h5loupe::session
