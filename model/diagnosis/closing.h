#pragma once

#include "model/diagnosis/diagnosis.h"

namespace h5loupe::diagnosis
{

/// What shows whether the writer closed the file.
struct Closing {
    bool hasWriteFlag = false;
    /// Past the stored end: the bytes that sound structures claim, and about how many are written and belong to
    /// nothing.
    std::uint64_t claimedBytes = 0;
    std::uint64_t unindexedBytes = 0;

    bool isUnfinished() const { return hasWriteFlag || claimedBytes > 0 || unindexedBytes > 0; }
};

Closing examineClosing(const Evidence& evidence);

} // namespace h5loupe::diagnosis
