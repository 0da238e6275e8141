#include "model/picture/plane.h"

#include <algorithm>
#include <cmath>

namespace h5loupe::picture
{
namespace
{

std::uint64_t heightOf(const Plane& plane, std::span<const std::uint64_t> shape)
{
    return plane.rowAxis ? shape[*plane.rowAxis] : 1;
}

std::uint64_t roundedWithin(long double value, std::uint64_t least, std::uint64_t most)
{
    return value >= most ? most : value <= least ? least : static_cast<std::uint64_t>(std::round(value));
}

Span spanAround(std::uint64_t anchor, long double shareBefore, std::uint64_t count, std::uint64_t size)
{
    return {roundedWithin(anchor + 0.5L - shareBefore * count, 0, size - count), count};
}

Span zoomedSpan(Span span, std::uint64_t size, std::uint64_t anchor, double factor)
{
    constexpr std::uint64_t fewest = 4;
    const long double wanted = static_cast<long double>(span.count) / factor;
    const std::uint64_t count =
        roundedWithin(factor > 1 ? std::floor(wanted) : std::ceil(wanted), std::min(size, fewest), size);
    return spanAround(anchor, (anchor + 0.5L - span.first) / span.count, count, size);
}

} // namespace

Coordinates Plane::elementAt(Spot spot) const
{
    Coordinates element = origin;
    element[columnAxis] = spot.column;
    if (rowAxis)
        element[*rowAxis] = spot.row;
    return element;
}

Spot Plane::spotOf(std::span<const std::uint64_t> element) const
{
    return {rowAxis ? element[*rowAxis] : 0, element[columnAxis]};
}

bool Plane::isSameCut(const Plane& other) const
{
    return rowAxis == other.rowAxis && columnAxis == other.columnAxis && elementAt({}) == other.elementAt({});
}

Plane firstPlane(std::span<const std::uint64_t> shape)
{
    std::vector<std::size_t> longAxes;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] > 1)
            longAxes.push_back(axis);
    }
    Plane plane{.columnAxis = longAxes.empty() ? shape.size() - 1 : longAxes.back(),
                .origin = Coordinates(shape.size())};
    if (longAxes.size() > 1)
        plane.rowAxis = longAxes[longAxes.size() - 2];
    return wholePlane(std::move(plane), shape);
}

Plane wholePlane(Plane plane, std::span<const std::uint64_t> shape)
{
    plane.rows = {0, heightOf(plane, shape)};
    plane.columns = {0, shape[plane.columnAxis]};
    return plane;
}

Plane refitted(Plane plane, std::span<const std::uint64_t> oldShape, std::span<const std::uint64_t> shape)
{
    const auto refit = [](Span& span, std::uint64_t oldSize, std::uint64_t size) {
        if (span.count == oldSize || span.end() > size)
            span = {0, size};
    };
    refit(plane.rows, heightOf(plane, oldShape), heightOf(plane, shape));
    refit(plane.columns, oldShape[plane.columnAxis], shape[plane.columnAxis]);
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        plane.origin[axis] = std::min(plane.origin[axis], shape[axis] - 1);
    return plane;
}

Plane zoomed(Plane plane, std::span<const std::uint64_t> shape, Spot anchor, double factor)
{
    // The short side of a strip waits until the long one has come near it.
    const auto follows = [factor](Span side, Span other) { return factor < 1 || side.count >= other.count / 4; };
    const Span rows = plane.rows;
    if (follows(rows, plane.columns))
        plane.rows = zoomedSpan(rows, heightOf(plane, shape), anchor.row, factor);
    if (follows(plane.columns, rows))
        plane.columns = zoomedSpan(plane.columns, shape[plane.columnAxis], anchor.column, factor);
    return plane;
}

Plane moved(Plane plane, std::span<const std::uint64_t> shape, double rows, double columns)
{
    const auto shift = [](Span& span, std::uint64_t size, long double distance) {
        span.first = roundedWithin(span.first + distance, 0, size - span.count);
    };
    shift(plane.rows, heightOf(plane, shape), rows);
    shift(plane.columns, shape[plane.columnAxis], columns);
    return plane;
}

Plane including(Plane plane, Spot spot)
{
    const auto reach = [](Span& span, std::uint64_t index) {
        span.first = index >= span.end() ? index + 1 - span.count : std::min(span.first, index);
    };
    reach(plane.rows, spot.row);
    reach(plane.columns, spot.column);
    return plane;
}

Plane throughChunk(Plane plane, std::span<const std::uint64_t> shape, std::span<const std::uint64_t> chunkShape,
                   std::span<const std::uint64_t> element)
{
    constexpr std::uint64_t mostChunksAcross = 64;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (plane.origin[axis] / chunkShape[axis] != element[axis] / chunkShape[axis])
            plane.origin[axis] = element[axis];
    }
    const auto approach = [&](Span& span, std::size_t axis) {
        const bool isFar = span.count / chunkShape[axis] > mostChunksAcross;
        if (isFar || !span.contains(element[axis]))
            span =
                spanAround(element[axis], 0.5L, isFar ? mostChunksAcross * chunkShape[axis] : span.count, shape[axis]);
    };
    approach(plane.columns, plane.columnAxis);
    if (plane.rowAxis)
        approach(plane.rows, *plane.rowAxis);
    return plane;
}

} // namespace h5loupe::picture
