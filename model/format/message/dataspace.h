#pragma once

#include "model/format/core/cursor.h"
#include "model/format/core/dimensions.h"

namespace h5loupe::format
{

/// Specification IV.A.3.b.
struct Dataspace {
    std::uint8_t version = 0;
    /// It has no elements at all, unlike a scalar, which has one.
    bool isNull = false;
    Dimensions shape;
    /// All ones where unlimited.
    Dimensions maximum;

    std::uint64_t elements() const { return isNull ? 0 : shape.product(); }
};

Dataspace decodeDataspace(Cursor& cursor);

/// "4000 × 1000", "scalar" or "empty".
std::string toText(const Dataspace& dataspace);

} // namespace h5loupe::format
