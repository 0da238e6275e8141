#pragma once

#include "model/diagnosis/check.h"

namespace h5loupe::copy
{

/// What a mended copy changes.
struct Mending {
    /// By offset in the file.
    std::map<std::uint64_t, std::uint8_t> bytes;
    /// A sentence for each kind of change.
    std::vector<std::string> notes;
};

/// Fails if nothing can be mended.
Result<Mending> planMending(const File& file, const diagnosis::CheckedScan& scan);

} // namespace h5loupe::copy
