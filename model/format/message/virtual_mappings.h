#pragma once

#include "model/format/core/cursor.h"

namespace h5loupe::format
{

/// Its text points into the heap object.
struct VirtualSource {
    /// "." for the virtual dataset's own file.
    std::string_view file;
    std::string_view dataset;
    /// The smallest shape that holds the elements it fills, with 0 where they go on without limit. Empty if it fills
    /// everything or nothing, or if the checksum differs.
    std::vector<std::uint64_t> reach;
};

/// Specification III.F: the global heap object that lists a virtual dataset's sources.
std::vector<VirtualSource> decodeVirtualMappings(Cursor& cursor);

} // namespace h5loupe::format
