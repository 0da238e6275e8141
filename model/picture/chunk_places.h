#pragma once

// The ways between a chunk's elements, its record and its bytes. They read the file.

#include "model/base/result.h"
#include "model/browse/inspection.h"
#include "model/picture/plane.h"

namespace h5loupe::picture
{

/// The record of the chunk that holds the element. For a chunk that has none, the node where the search for it ends
/// or, with no index, its bytes or the dataset's header.
Result<browse::Place> recordOfChunk(const File& file, Address dataset, const Coordinates& element);

/// The chunk's first element. It may walk the whole index.
Result<Coordinates> offsetOfChunk(const File& file, const StructureRef& chunk, const std::stop_token& stop);

} // namespace h5loupe::picture
