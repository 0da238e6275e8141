#pragma once

#include "model/index/index_kinds.h"
#include "model/walk/damage.h"

namespace h5loupe::walk
{

/// What a walk has learnt of one whole index.
struct IndexRow {
    /// The header, or a v1 tree's root.
    StructureRef top;
    ObjectIndex owner = ObjectIndex::None;
    index::IndexForm form = index::IndexForm::BTree2;
    /// The stored type: 0 or 1 for a v1 tree, 1 to 11 for a v2 tree.
    std::uint8_t type = 0;
    std::uint16_t depth = 0;
    /// "link name index", "chunk index"; in static storage.
    std::string_view role;
    std::uint64_t records = 0;
    /// The header and all nodes.
    std::uint64_t bytes = 0;
    /// The part of them that H5Oget_info leaves out: it sizes an extensible array's index block too small.
    std::uint64_t bytesUncountedByLibrary = 0;
};

} // namespace h5loupe::walk
