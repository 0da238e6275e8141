#include "model/rescue/lost_elements.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

using content::StoredChunk;
using values::Interval;

/// Turns a run of the tiling's chunks into boxes of elements.
void addBoxes(const content::Tiling& tiling, Interval run, std::vector<index::ElementRange>& boxes)
{
    const std::size_t rank = tiling.rank();
    const auto countAlong = [&](std::size_t axis) {
        return format::divideUp(tiling.shape()[axis], tiling.chunkShape()[axis]);
    };
    for (std::uint64_t number = run.first; number < run.end;) {
        const Dimensions offset = tiling.offsetOf(number);
        const std::uint64_t left = run.end - number;
        // The box takes in whole axes from the last on, and then as much of the next as it can.
        std::size_t axis = rank - 1;
        std::uint64_t inner = 1;
        for (; axis > 0 && offset[axis] == 0 && inner * countAlong(axis) <= left; --axis)
            inner *= countAlong(axis);
        const std::uint64_t steps = std::min(left / inner, countAlong(axis) - offset[axis] / tiling.chunkShape()[axis]);
        number += steps * inner;
        const values::Selection last = tiling.valuesAt(tiling.offsetOf(number - 1));
        index::ElementRange& box = boxes.emplace_back(index::ElementRange{{offset.begin(), offset.end()}});
        for (const values::Slice& slice : last.axes)
            box.last.push_back(slice.start + slice.count - 1);
    }
}

std::uint64_t firstElementOf(const content::Tiling& tiling, std::uint64_t stretch)
{
    return stretch < tiling.chunks() ? content::numberOf(tiling.offsetOf(stretch), tiling.shape())
                                     : tiling.shape().product();
}

} // namespace

void listLostElements(const Scene& scene, const content::Dataset& dataset, const Losses& losses, Outcome& outcome)
{
    const content::Array& array = dataset.array;
    const content::Tiling& tiling = array.tiling;
    if (dataset.liesElsewhere() || array.valueBytes() == 0)
        return;
    std::vector<Interval> present;
    std::vector<Interval> missed{{0, losses.coversAbsentChunks ? tiling.chunks() : 0}};
    std::vector<Interval> chunks;
    std::vector<Interval> elements = losses.elements;
    for (const std::uint64_t number : losses.chunks)
        missed.push_back({number, number + 1});
    const Ranges zeros = format::joined(losses.zeros);
    for (const StoredChunk& chunk : array.chunks) {
        values::append(present, {chunk.number, chunk.number + 1});
        const ByteRange bytes = scene.rangeOf(chunk);
        const std::uint64_t first = array.hasStretches ? firstElementOf(tiling, chunk.number) : 0;
        for (const ByteRange run : format::touching(zeros, bytes)) {
            const std::uint64_t from = std::max(run.start, bytes.start).value - bytes.start.value;
            const std::uint64_t to = std::min(run.end(), bytes.end()).value - bytes.start.value;
            if (array.hasStretches)
                elements.push_back(
                    {first + from / array.elementBytes, first + format::divideUp(to, array.elementBytes)});
            else
                chunks.push_back({chunk.number, chunk.number + 1});
        }
        if (array.hasStretches)
            elements.push_back({first + chunk.size / array.elementBytes, firstElementOf(tiling, chunk.number + 1)});
    }
    for (const Interval run : values::without(values::joined(missed), values::joined(present))) {
        if (array.hasStretches)
            elements.push_back({firstElementOf(tiling, run.first), firstElementOf(tiling, run.end)});
        else
            chunks.push_back(run);
    }

    std::vector<index::ElementRange>& boxes = outcome.lostElements;
    Dimensions ones = tiling.shape();
    for (std::size_t axis = 0; axis < ones.size(); ++axis)
        ones[axis] = 1;
    const content::Tiling byElement(tiling.shape(), ones);
    outcome.lostChunks = values::numbersIn(values::joined(chunks));
    for (const auto& [units, runs] :
         {std::pair{&tiling, values::joined(chunks)}, {&byElement, values::joined(elements)}}) {
        for (const Interval run : runs) {
            const bool isFull = boxes.size() >= Outcome::mostBoxes;
            addBoxes(*units, isFull ? Interval{run.first, runs.back().end} : run, boxes);
            if (isFull)
                break;
        }
    }
    if (dataset.space.shape.empty())
        std::ranges::fill(boxes, index::ElementRange());
}

} // namespace h5loupe::rescue
