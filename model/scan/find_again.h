#pragma once

#include "model/scan/scan.h"

namespace h5loupe::scan
{

/// For a file that has changed: the structure of that kind at that address, with today's context, if its owner still
/// leads to it. It may walk all of the owner. Space that nothing points to is found only with a current scan.
std::optional<StructureRef> findAgain(const File& file, const Scan* currentScan, const StructureRef& ref,
                                      const std::stop_token& stop);

} // namespace h5loupe::scan
