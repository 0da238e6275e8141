#pragma once

#include "model/diagnosis/closing.h"
#include "model/system/writers.h"

// What a writer leaves when it is killed, or its disk fills up.

namespace h5loupe::diagnosis
{

/// The unindexed bytes, and each dataset that is longer than its stored chunks.
std::vector<Finding> diagnoseUnfinished(const Evidence& evidence, const Closing& closing);

/// Turns all that a writer at work explains into one calm finding.
void allowForLiveWriter(const Evidence& evidence, const system::Writer& writer, std::vector<Finding>& findings);

} // namespace h5loupe::diagnosis
