#pragma once

#include "model/scan/claim_list.h"
#include "model/scan/object_scanner.h"

namespace h5loupe::scan
{

/// What the walk over a whole file leaves for the space map.
struct WalkResults {
    ClaimList claims;
    std::vector<Extent> doubtfulClaims;
    std::vector<GlobalHeapUse> globalHeaps;
    bool usesGlobalHeaps = false;
    /// Something that the scan does not read may point into them.
    bool hidesHeapValues = false;
};

/// Visits every object, one wave of links after another, each wave in order of address and on several threads.
/// Fills the scan's objects, indexes, features and damage.
void walkAllObjects(const File& file, std::span<const Address> unlinked, Scan& scan, WalkResults& walked,
                    const std::stop_token& stop, ProgressMeter& progress);

} // namespace h5loupe::scan
