#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace h5loupe::picture
{

using Coordinates = std::vector<std::uint64_t>;

/// Neighbouring indexes of one axis; never none.
struct Span {
    std::uint64_t first = 0;
    std::uint64_t count = 1;

    std::uint64_t end() const { return first + count; }
    bool contains(std::uint64_t index) const { return index >= first && index < end(); }
    bool contains(Span other) const { return other.first >= first && other.end() <= end(); }
    /// The index at `part` of `parts` of the way, rounded down.
    std::uint64_t at(std::uint64_t part, std::uint64_t parts) const
    {
        return first + part * (count / parts) + part * (count % parts) / parts;
    }
    bool operator==(const Span&) const = default;
};

/// An element of a plane, by its indexes on the two axes.
struct Spot {
    std::uint64_t row = 0;
    std::uint64_t column = 0;

    bool operator==(const Spot&) const = default;
};

/// A cut through a dataset along one or two axes, and the part of it that is in view.
struct Plane {
    /// Nothing for a line, which has the one row 0.
    std::optional<std::size_t> rowAxis;
    std::size_t columnAxis = 0;
    /// Where it cuts each of the other axes.
    Coordinates origin;
    Span rows;
    Span columns;

    bool runsAlong(std::size_t axis) const { return axis == columnAxis || axis == rowAxis; }
    bool isTransposed() const { return rowAxis && *rowAxis > columnAxis; }
    Coordinates elementAt(Spot spot) const;
    Spot spotOf(std::span<const std::uint64_t> element) const;
    /// Whatever part of it is in view.
    bool isSameCut(const Plane& other) const;
    bool contains(Spot spot) const { return rows.contains(spot.row) && columns.contains(spot.column); }
    bool operator==(const Plane&) const = default;
};

// Each of these takes the shape of a dataset that has axes and elements.

/// Along the last two axes that are longer than 1.
Plane firstPlane(std::span<const std::uint64_t> shape);

/// With all of it in view.
Plane wholePlane(Plane plane, std::span<const std::uint64_t> shape);

/// For a dataset whose shape has changed, but not its rank. An axis that was all in view stays so.
Plane refitted(Plane plane, std::span<const std::uint64_t> oldShape, std::span<const std::uint64_t> shape);

/// A factor above 1 shows less. The anchor keeps its place.
Plane zoomed(Plane plane, std::span<const std::uint64_t> shape, Spot anchor, double factor);

/// By whole elements, as far as the shape allows.
Plane moved(Plane plane, std::span<const std::uint64_t> shape, double rows, double columns);

/// Moved no further than it takes to have the spot in view.
Plane including(Plane plane, Spot spot);

/// Through the chunk that holds `element`, and close enough to make it out.
Plane throughChunk(Plane plane, std::span<const std::uint64_t> shape, std::span<const std::uint64_t> chunkShape,
                   std::span<const std::uint64_t> element);

} // namespace h5loupe::picture
