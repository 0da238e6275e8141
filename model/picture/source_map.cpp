#include "model/picture/source_map.h"

namespace h5loupe::picture
{

const sets::VirtualDataset* asVirtual(const values::DatasetValues& dataset)
{
    return dynamic_cast<const sets::VirtualDataset*>(dataset.elsewhere());
}

SourceMap mapSources(const sets::VirtualDataset& dataset, const Plane& plane, const std::stop_token& stop)
{
    const auto sampled = [](Span span) {
        const std::uint64_t step = format::divideUp(span.count, SourceMap::mostCellsAcross);
        return values::Slice{span.first, format::divideUp(span.count, step), step};
    };
    SourceMap map{{plane, sampled(plane.rows), sampled(plane.columns)}};
    Cells& cells = map.cells;
    cells.numbers.resize(cells.rows.count * cells.columns.count);
    cells.marks.resize(cells.numbers.size(), Mark::Absent);
    const std::vector<values::Slice> slices = cells.selection().axes;

    for (std::size_t number = 0; number < dataset.count() && !stop.stop_requested(); ++number) {
        const sets::ElementSet& filled = dataset.mappings()[number].filled;
        if (!filled.touches(slices))
            continue;
        Mark mark = Mark::Unchecked;
        if (map.sources.size() < SourceMap::mostInspected) {
            const sets::Source& source = map.sources[number] = dataset.inspect(number);
            mark = source.state == sets::SourceState::Found ? Mark::Number : Mark::Unreadable;
        }
        filled.forEachRun(slices, [&](const sets::ElementSet::Run& run) {
            for (std::uint64_t position = run.position; position < run.position + run.count; ++position) {
                const std::size_t cell = cells.cellOf(position);
                cells.numbers[cell] = static_cast<double>(number);
                cells.marks[cell] = mark;
            }
            return true;
        });
    }
    cells.measure();
    // One scale for all frames.
    cells.range = {0, static_cast<double>(std::max<std::size_t>(dataset.count(), 2) - 1), 1};
    return map;
}

} // namespace h5loupe::picture
