#pragma once

#include "model/format/object_header.h"

namespace h5loupe::format
{

/// Specification IV.A.3.h.
struct ExternalFiles {
    Address heap;
    /// Where each file's name lies in the heap.
    std::vector<std::uint64_t> nameOffsets;
};

ExternalFiles decodeExternalFiles(Cursor& cursor);

/// Fill values, times, comments and counts, which are shown but lead nowhere. False for any other type.
bool decodeMinorMessage(MessageType type, Cursor& cursor);

} // namespace h5loupe::format
