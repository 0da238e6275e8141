#pragma once

#include "model/format/core/structure.h"

#include <optional>
#include <vector>

namespace h5loupe::format
{

/// One row of a structure's field tree. All its text is printable.
struct Field {
    std::string name;
    /// Empty for a plain group, and for a member that exists only in the library's memory.
    std::string value;
    /// One sentence, in static storage.
    std::string_view explanation;
    /// Of size 0 where the field is derived, or lies in decompressed bytes.
    ByteRange bytes;
    /// Set when the value is an address, so that a view can show it in hex or decimal.
    std::optional<Address> address;
    /// Where the field leads.
    std::optional<StructureRef> link;
    /// The link is a part of this structure (a root or child node), so a view may expand it in place, lazily.
    bool linkIsChild = false;
    /// The value is wrong, such as a checksum that differs.
    bool isFaulty = false;
    std::vector<Field> children;
};

} // namespace h5loupe::format
