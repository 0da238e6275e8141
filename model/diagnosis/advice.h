#pragma once

#include "model/diagnosis/finding.h"

namespace h5loupe::diagnosis
{

struct Evidence;

/// Name heaps and chunk sizes.
void adviseOnObjects(const Evidence& evidence, std::vector<Finding>& findings);

/// Wasted space and scattered metadata.
void adviseOnSpace(const Evidence& evidence, std::vector<Finding>& findings);

} // namespace h5loupe::diagnosis
