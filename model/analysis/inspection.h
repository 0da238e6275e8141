#pragma once

#include "model/analysis/object.h"
#include "model/format/field.h"

namespace h5loupe::analysis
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

inline StructureRef objectHeaderRef(Address object)
{
    return {StructureKind::ObjectHeader, object, {.owner = object}};
}

struct Extent;
struct Scan;

/// A structure and, where it matters, the bytes in it to select.
struct Place {
    StructureRef ref;
    ByteRange focus;
};

/// The structure of an extent that holds the byte at `address`, with its context. It may walk all of the owner.
StructureRef findStructure(const File& file, const Scan& scan, const Extent& extent, Address address,
                           const std::stop_token& stop = {});

/// The structure that holds the byte at `address`. Without a scan, only the start of a structure that needs no
/// context can be recognised.
Result<Place> resolveAddress(const File& file, const Scan* scan, Address address, const std::stop_token& stop = {});

/// What a user typed: a path, or an address in decimal or as 0x hex.
Result<Place> resolvePlace(const File& file, const Scan* scan, std::string_view text, const std::stop_token& stop = {});

} // namespace h5loupe::analysis
