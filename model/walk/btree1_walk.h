#pragma once

#include "model/index/btree1_index.h"
#include "model/walk/walk.h"

namespace h5loupe::walk
{

struct BTree1Task {
    /// Where the numbers that order a chunk's key lie, or a comparison: unordered where a key cannot be understood.
    std::variant<format::RecordKey, std::function<std::partial_ordering(Bytes, Bytes)>> order;
    /// Called for the records or symbol table nodes of a leaf from `first` on.
    std::function<void(const index::Node&, std::size_t first, const Origin&)> visitLeaf;
    /// Whether a leaf's child between these keys would be in use. Old libraries left stale ones past a node's count.
    std::function<bool(Bytes lower, Bytes upper)> isInUse;
    /// Whether the keys are so far apart that a node, and not only a leaf's child, may lie between them.
    std::function<bool(Bytes lower, Bytes upper)> mayEncloseNode;
    /// Called for each damaged node, with the keys on either side; empty for the root.
    std::function<void(Damage&, Bytes lower, Bytes upper)> onGap;
    /// Called, if set, for each key that belongs to no record: those of internal nodes, and a leaf's last.
    std::function<void(Bytes key, const Origin&)> visitBound;
};

struct BTree1Totals {
    std::uint16_t depth = 0;
    std::uint64_t bytes = 0;
};

/// Goes level by level, so that each level is read in order of address and its sibling links can be checked.
BTree1Totals walkBTree1(Walk& walk, index::BTree1Index& tree, const BTree1Task& task, const Origin& from);

} // namespace h5loupe::walk
