#pragma once

#include "model/browse/object.h"
#include "model/format/core/field.h"

namespace h5loupe::browse
{

enum class ChecksumState : std::uint8_t { None, Matches, Differs };

/// One structure, field by field.
struct Inspection {
    StructureRef ref;
    /// "v2 B-tree header".
    std::string title;
    /// Which part of its owner it is, for a breadcrumb: "link name index". May be empty.
    std::string role;
    /// Where its bytes lie: at its address, or inside the cache image.
    ByteRange bytes;
    ChecksumState checksum = ChecksumState::None;
    std::optional<format::Fault> fault;
    /// Up to some 100,000 rows. A v2 B-tree header has three: Stored, Derived and Held only in memory.
    std::vector<format::Field> fields;
};

Inspection inspect(const File& file, const StructureRef& ref);

/// A structure and, where it matters, the bytes in it to select.
struct Place {
    StructureRef ref;
    ByteRange focus;
};

} // namespace h5loupe::browse
