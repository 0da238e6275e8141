#pragma once

#include "model/analysis/finding.h"

namespace h5loupe::analysis
{

struct Evidence;

/// False for a dataset that certainly needs none, so that the scan need not remember its chunks.
bool mayNeedChunkAdvice(std::uint64_t chunks, std::uint64_t chunkBytes);

/// Name heaps and chunk sizes.
void adviseOnObjects(const Evidence& evidence, std::vector<Finding>& findings);

/// Wasted space and scattered metadata.
void adviseOnSpace(const Evidence& evidence, std::vector<Finding>& findings);

} // namespace h5loupe::analysis
