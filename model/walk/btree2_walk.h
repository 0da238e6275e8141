#pragma once

#include "model/walk/walk.h"

namespace h5loupe::walk
{

struct BTree2Task {
    StructureRef header;
    /// The types that the tree may have: these two, and those between.
    format::BTree2Type firstType;
    format::BTree2Type lastType;
    /// Of a chunk tree.
    std::size_t rank = 0;
    /// What is lost with a record; nothing for a tree that only repeats another.
    std::optional<LossKind> loss;
    /// Called for each node that can be read, in no particular order.
    std::function<void(const format::BTree2Header&, format::BTree2Node&, const Origin&)> visit;
    /// Called for each node whose records cannot be trusted, with the records on either side; empty at an end.
    std::function<void(Damage&, Bytes lower, Bytes upper)> onGap;
};

/// Goes level by level, so that each level is read in order of address. Returns the origin of the root.
Origin walkBTree2(Walk& walk, const BTree2Task& task, const Origin& from);

} // namespace h5loupe::walk
