#pragma once

#include "model/analysis/scan/survey.h"

namespace h5loupe::analysis
{

/// What the walk over a whole file leaves for the space map and the diagnosis.
struct Census {
    std::vector<Extent> claims;
    std::vector<Extent> doubtfulClaims;
    std::vector<Damage> damages;
    std::vector<ChunkedDataset> chunkedDatasets;
    std::vector<GlobalHeapUse> globalHeaps;
    bool usesGlobalHeaps = false;
    bool storesReferences = false;
    format::FileMessages fileMessages;
};

/// Visits every object, one wave of links after another, each wave in order of address and on several threads.
/// Fills the scan's objects, indexes and features.
Census takeCensus(const File& file, Scan& scan, const std::stop_token& stop, ProgressMeter& progress);

} // namespace h5loupe::analysis
