#pragma once

#include "model/format/object/object_content.h"
#include "model/rescue/chunk_placer.h"

// Leaves of chunk B-trees, read without a parent.

namespace h5loupe::rescue
{

struct StrayLeaf {
    ByteRange bytes;
    /// Only old trees have siblings.
    Address left;
    Address right;
    std::vector<Lead> chunks;
    /// Its last entries are damaged, and left out.
    bool isTorn = false;
};

/// A leaf of an old tree does not state its rank, so the lowest is taken under which its keys make sense.
std::optional<StrayLeaf> readOldLeaf(format::Reader& reader, Address address);
/// The nodes beneath the top of a tree that no header points to. They cannot be another tree's.
index::AddressSet nodesOfStrayTrees(format::Reader& reader, std::span<const Address> nodes, std::size_t rank,
                                    const index::AddressSet& pointedTo);
/// A leaf of a new tree does not state its count. Nothing unless its checksum holds for records of this dataset.
std::optional<StrayLeaf> readNewLeaf(format::Reader& reader, Address address, const format::ObjectContent& dataset,
                                     const index::ChunkGrid& grid);

} // namespace h5loupe::rescue
