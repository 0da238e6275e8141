#pragma once

#include "model/format/core/field_name.h"
#include "model/format/core/structure.h"

#include <optional>
#include <vector>

namespace h5loupe::format
{

/// One row of a structure's field tree. All its text is printable.
struct Field {
    /// Stable, and shared by the fields that repeat: "btree2.header.depth". Only its last key until takeFields().
    std::string id;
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
    /// A heading for the eye, which is no part of its children's identifiers.
    bool isHeading = false;
    std::vector<Field> children;
};

inline Field makeField(FieldName name, std::string value, std::string_view explanation, ByteRange bytes = {})
{
    return {name.key(), name.label(), std::move(value), explanation, bytes};
}

} // namespace h5loupe::format
