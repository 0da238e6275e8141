#pragma once

#include "model/rescue/chunk_placer.h"
#include "model/search/marks.h"

#include <map>

// Blocks of fixed and extensible arrays, read without their parents. Each names its array's header, and has a checksum.

namespace h5loupe::rescue
{

using BlocksByArray = std::multimap<Address, search::Mark>;

BlocksByArray sortArrayBlocks(format::Reader& reader, const search::Marks& marks);

struct ArrayFinds {
    std::vector<Lead> chunks;
    std::vector<ByteRange> blocks;
};

/// All that the sound blocks of the dataset's array list.
ArrayFinds readArrayBlocks(format::Reader& reader, const BlocksByArray& strays, const format::ObjectContent& dataset,
                           const index::ChunkGrid& grid, bool isUnfinished);

} // namespace h5loupe::rescue
