#pragma once

#include "model/scan/all_objects.h"

namespace h5loupe::scan
{

/// Turns the walk's claims into the scan's extents, overlaps and totals. Global heaps are found and checked on the way,
/// and their damage is added to the scan.
void mapSpace(const File& file, WalkResults& walked, Scan& scan, const std::stop_token& stop);

} // namespace h5loupe::scan
