#include "model/picture/cells.h"

#include <algorithm>
#include <utility>

namespace h5loupe::picture
{
namespace
{

std::optional<std::uint64_t> positionIn(const values::Slice& slice, std::uint64_t index)
{
    const std::uint64_t position = (index - slice.start) / slice.step;
    return index >= slice.start && position < slice.count ? std::optional(position) : std::nullopt;
}

Range trimmedRangeOf(const Cells& cells)
{
    constexpr std::size_t mostSamples = 20'000;
    std::vector<double> samples;
    // An odd step does not keep to a few columns where the width is a power of two.
    for (std::size_t cell = 0; cell < cells.marks.size(); cell += (cells.marks.size() / mostSamples) | 1) {
        if (hasNumber(cells.marks[cell]))
            samples.push_back(cells.numbers[cell]);
    }
    if (samples.empty())
        return cells.range;
    std::ranges::sort(samples);
    const auto kept = std::span(samples).subspan(samples.size() / 100, samples.size() - samples.size() / 100 * 2);
    const auto positive = std::ranges::upper_bound(kept, 0.0);
    return {kept.front(), kept.back(), positive != kept.end() ? *positive : Range().lowestPositive};
}

} // namespace

std::optional<std::size_t> Cells::cellAt(Spot spot) const
{
    const auto row = positionIn(rows, spot.row);
    const auto column = positionIn(columns, spot.column);
    return row && column ? std::optional(*row * columns.count + *column) : std::nullopt;
}

values::Selection Cells::selection() const
{
    values::Selection selection;
    selection.axes.reserve(plane.origin.size());
    for (std::size_t axis = 0; axis < plane.origin.size(); ++axis) {
        selection.axes.push_back(axis == plane.columnAxis ? columns
                                 : axis == plane.rowAxis  ? rows
                                                          : values::Slice::single(plane.origin[axis]));
    }
    return selection;
}

void Cells::measure()
{
    Range found;
    std::uint64_t others = 0;
    counts = {};
    for (std::size_t cell = 0; cell < marks.size(); ++cell) {
        if (marks[cell] != Mark::Number) {
            ++counts[static_cast<std::size_t>(marks[cell])];
            ++others;
            if (!hasNumber(marks[cell]))
                continue;
        }
        const double number = numbers[cell];
        found.low = std::min(found.low, number);
        found.high = std::max(found.high, number);
        if (number < found.lowestPositive && number > 0)
            found.lowestPositive = number;
    }
    counts[static_cast<std::size_t>(Mark::Number)] = marks.size() - others;
    range = found;
    trimmedRange = trimmedRangeOf(*this);
}

Raster::Raster(const Cells& cells, const Plane& view, std::size_t width, std::size_t height)
    : m_cells(cells), m_rowsInView(view.rows), m_height(height), m_pixels(width)
{
    m_columns.reserve(width);
    for (std::size_t x = 0; x < width; ++x)
        m_columns.push_back(runUnder(cells.columns, view.columns, x, width));
}

std::span<const Pixel> Raster::row(std::size_t y)
{
    const Run rows = runUnder(m_cells.rows, m_rowsInView, y, m_height);
    if (std::exchange(m_lastRows, rows) == rows)
        return m_pixels;
    for (std::size_t x = 0; x < m_pixels.size(); ++x)
        m_pixels[x] = x > 0 && m_columns[x] == m_columns[x - 1] ? m_pixels[x - 1] : reduce(rows, m_columns[x]);
    return m_pixels;
}

Raster::Run Raster::runUnder(const values::Slice& slice, Span span, std::size_t pixel, std::size_t pixels)
{
    const std::uint64_t first = span.at(pixel, pixels);
    const std::uint64_t last = std::max(first + 1, span.at(pixel + 1, pixels)) - 1;
    if (last < slice.start)
        return {};
    return {std::min((std::max(first, slice.start) - slice.start) / slice.step, slice.count),
            std::min((last - slice.start) / slice.step + 1, slice.count)};
}

Pixel Raster::reduce(Run rows, Run columns) const
{
    std::array<std::uint64_t, allMarks.size()> counts{};
    std::uint64_t numbers = 0;
    double sum = 0;
    Pixel pixel;
    for (std::uint64_t row = rows.first; row < rows.second; ++row) {
        const std::size_t rowStart = row * m_cells.columns.count;
        for (std::size_t cell = rowStart + columns.first; cell < rowStart + columns.second; ++cell) {
            if (const Mark mark = m_cells.marks[cell]; mark != Mark::Number) {
                ++counts[static_cast<std::size_t>(mark)];
                if (!hasNumber(mark))
                    continue;
            }
            ++numbers;
            sum += m_cells.numbers[cell];
            pixel.low = std::min(pixel.low, m_cells.numbers[cell]);
            pixel.high = std::max(pixel.high, m_cells.numbers[cell]);
        }
    }
    const std::uint64_t all = (rows.second - rows.first) * (columns.second - columns.first);
    if (all == 0)
        return pixel;
    // Rounding must not speckle a picture of one value.
    pixel.mean = numbers > 0 ? std::clamp(sum / static_cast<double>(numbers), pixel.low, pixel.high) : 0;
    for (const Mark mark : {Mark::Bad, Mark::Unreadable, Mark::Unchecked, Mark::NotANumber, Mark::PlusInfinity,
                            Mark::MinusInfinity, Mark::Absent}) {
        if (!pixel.exception && counts[static_cast<std::size_t>(mark)] > 0)
            pixel.exception = mark;
    }
    const bool isGrave =
        pixel.exception == Mark::Bad || pixel.exception == Mark::Unreadable || pixel.exception == Mark::Unchecked;
    pixel.mark = isGrave || 2 * numbers <= all ? pixel.exception : Mark::Number;
    return pixel;
}

} // namespace h5loupe::picture
