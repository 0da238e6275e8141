#pragma once

#include "model/browse/inspection.h"
#include "model/scan/scan.h"

namespace h5loupe::scan
{

/// The structure of an extent that holds the byte at `address`, with its context. It may walk all of the owner.
StructureRef findStructure(const File& file, const Scan& scan, const Extent& extent, Address address,
                           const std::stop_token& stop = {});

/// The structure that holds the byte at `address`. Without a scan, only the start of a structure that needs no
/// context can be recognised.
Result<browse::Place> resolveAddress(const File& file, const Scan* scan, Address address,
                                     const std::stop_token& stop = {});

/// What a user typed: a path, or an address in decimal or as 0x hex.
Result<browse::Place> resolvePlace(const File& file, const Scan* scan, std::string_view text,
                                   const std::stop_token& stop = {});

} // namespace h5loupe::scan
