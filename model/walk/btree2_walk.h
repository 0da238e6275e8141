#pragma once

#include "model/index/btree2_index.h"
#include "model/walk/walk.h"

namespace h5loupe::walk
{

struct BTree2Task {
    StructureRef header;
    /// What the tree must be for; its twin with or without filters serves as well.
    format::BTree2Type type;
    index::BTree2Context context;
    /// What is lost with a record; nothing for a tree that only repeats another.
    std::optional<LossKind> loss;
    /// Called for each node that can be read, in no particular order.
    std::function<void(index::BTree2Index&, const index::Node&, const Origin&)> visit;
    /// Called for each node whose records cannot be trusted, with the records on either side; null at an end.
    std::function<void(Damage&, const index::Record* lower, const index::Record* upper)> onGap;
    /// Where the owner's header says what it must be.
    std::optional<std::size_t> recordSize;
};

/// Goes level by level, so that each level is read in order of address. Returns the origin of the root.
Origin walkBTree2(Walk& walk, const BTree2Task& task, const Origin& from);

} // namespace h5loupe::walk
