#pragma once

#include "model/picture/plane.h"
#include "model/picture/scale.h"
#include "model/values/selection.h"

#include <array>

namespace h5loupe::picture
{

/// What a cell holds. Only the first two come with a number.
enum class Mark : std::uint8_t {
    Number,
    /// A stored chunk that nobody has unpacked.
    Unchecked,
    NotANumber,
    PlusInfinity,
    MinusInfinity,
    Absent,
    Unreadable,
    Bad,
};

inline constexpr std::array allMarks{Mark::Number,        Mark::Unchecked, Mark::NotANumber, Mark::PlusInfinity,
                                     Mark::MinusInfinity, Mark::Absent,    Mark::Unreadable, Mark::Bad};

constexpr bool hasNumber(Mark mark)
{
    return mark == Mark::Number || mark == Mark::Unchecked;
}

/// A grid over a plane, row after row: of its elements or of its chunks. A cell starts at an index of a slice, and
/// stands for all up to the next.
struct Cells {
    Plane plane;
    values::Slice rows;
    values::Slice columns;
    std::vector<double> numbers;
    std::vector<Mark> marks;

    Range range;
    /// Without the lowest and the highest hundredth.
    Range trimmedRange;
    std::array<std::uint64_t, allMarks.size()> counts{};

    std::uint64_t countOf(Mark mark) const { return counts[static_cast<std::size_t>(mark)]; }
    /// The place in `numbers` and `marks`.
    std::optional<std::size_t> cellAt(Spot spot) const;
    Spot startOf(std::size_t cell) const { return {rows.at(cell / columns.count), columns.at(cell % columns.count)}; }

    /// The first element of each cell. Read in C order, they come column after column if the axes are swapped.
    values::Selection selection() const;
    /// The two ways between a cell and its place in that selection.
    std::uint64_t positionOf(std::size_t cell) const
    {
        return plane.isTransposed() ? cell % columns.count * rows.count + cell / columns.count : cell;
    }
    std::size_t cellOf(std::uint64_t position) const
    {
        return plane.isTransposed() ? position % rows.count * columns.count + position / rows.count : position;
    }
    /// Sets the ranges and the counts.
    void measure();
};

/// What the cells under one pixel come to.
struct Pixel {
    /// Nothing where no cell is. One bad, unreadable or unchecked cell marks it; the others need half of its cells.
    std::optional<Mark> mark;
    /// Any mark but Number among its cells, the gravest first.
    std::optional<Mark> exception;
    /// Of the numbers, if there are any.
    double mean = 0;
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
};

/// Fits the cells in view to a number of pixels, whether a cell takes many or a pixel many cells.
class Raster
{
public:
    /// The cells must outlive it.
    Raster(const Cells& cells, const Plane& view, std::size_t width, std::size_t height);

    /// Valid until the next call.
    std::span<const Pixel> row(std::size_t y);

private:
    /// The first cell and the one after the last.
    using Run = std::pair<std::uint64_t, std::uint64_t>;

    static Run runUnder(const values::Slice& slice, Span span, std::size_t pixel, std::size_t pixels);
    Pixel reduce(Run rows, Run columns) const;

    const Cells& m_cells;
    Span m_rowsInView;
    std::size_t m_height;
    std::vector<Run> m_columns;
    std::optional<Run> m_lastRows;
    std::vector<Pixel> m_pixels;
};

} // namespace h5loupe::picture
