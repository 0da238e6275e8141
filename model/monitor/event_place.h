#pragma once

#include "model/browse/object.h"
#include "model/monitor/sample.h"
#include "model/scan/scan.h"

namespace h5loupe::monitor
{

/// The nodes from the top of an index down to its last one; empty if the part is no index.
std::vector<format::StructureRef> pathToLastNode(const format::File& file, const browse::ObjectPart& part,
                                                 const std::stop_token& stop = {});

/// The structure that an event read, with the context that its decoder needs. `scan` may be null or out of date.
/// It reads the file: call it off the GUI thread.
Result<format::StructureRef> placeOf(const Event& event, const format::File& file, const scan::Scan* scan,
                                     const std::stop_token& stop = {});

} // namespace h5loupe::monitor
