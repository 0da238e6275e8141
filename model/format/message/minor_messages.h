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
    /// What the files hold together; all ones if that is unlimited.
    std::uint64_t bytes = 0;
};

ExternalFiles decodeExternalFiles(Cursor& cursor);

/// Specification IV.A.3.e and f. The value points into the message, and is empty where there is none.
Bytes decodeOldFillValue(Cursor& cursor);
Bytes decodeFillValue(Cursor& cursor);

/// Times, comments and counts, which are shown but lead nowhere. False for any other type.
bool decodeMinorMessage(MessageType type, Cursor& cursor);

/// Seconds since 1970 as "2024-05-17 09:30:00 UTC".
std::string timeText(std::uint32_t seconds);

} // namespace h5loupe::format
