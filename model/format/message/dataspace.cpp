#include "model/format/message/dataspace.h"

#include <fmt/format.h>

namespace h5loupe::format
{

Dataspace decodeDataspace(Cursor& cursor)
{
    Dataspace space;
    space.version = cursor.version(1, 2);
    const std::uint8_t rank = cursor.u8("rank", "The number of dimensions.");
    if (rank > limits::rank)
        cursor.fail(FaultCode::Limit,
                    fmt::format("a dataspace has {} dimensions, and the limit is {}", rank, limits::rank));
    const std::uint32_t flags = cursor.flags(1, "flags", "Says which lists follow.", {"maximum sizes", "permutation"});
    if (space.version == 1) {
        cursor.reserved(5);
    } else {
        const unsigned type = cursor.choice("type", "One element, an array, or none.", {"scalar", "simple", "null"});
        space.isNull = type == 2;
        if (type > 2 || (type != 1 && rank > 0))
            cursor.flag(FaultCode::OutOfRange, fmt::format("a dataspace of rank {} cannot have type {}", rank, type));
    }

    for (unsigned axis = 0; axis < rank && cursor.ok(); ++axis)
        space.shape.append(cursor.length("size", "The current extent of one dimension."));
    space.maximum = space.shape;
    for (unsigned axis = 0; (flags & 1) != 0 && axis < rank && cursor.ok(); ++axis) {
        space.maximum[axis] = cursor.numberOrAllOnes(cursor.widths().length, "maximum_size",
                                                     "How far one dimension may grow.", "unlimited");
        if (space.maximum[axis] < space.shape[axis]) {
            cursor.flag(FaultCode::OutOfRange, fmt::format("a dimension of size {} exceeds its maximum of {}",
                                                           space.shape[axis], space.maximum[axis]));
        }
    }
    cursor.summarise([&] { return toText(space); });
    return space;
}

std::string toText(const Dataspace& dataspace)
{
    if (dataspace.isNull)
        return "empty";
    return dataspace.shape.empty() ? "scalar" : shapeText(dataspace.shape);
}

} // namespace h5loupe::format
