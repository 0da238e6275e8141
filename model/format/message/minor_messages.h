#pragma once

#include "model/format/core/cursor.h"
#include "model/format/message/message_type.h"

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

/// Seconds since 1970 as "2024-05-17 09:30:00 UTC".
std::string timeText(std::uint32_t seconds);

} // namespace h5loupe::format
