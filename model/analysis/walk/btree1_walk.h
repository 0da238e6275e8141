#pragma once

#include "model/analysis/walk/walk.h"
#include "model/format/btree1.h"

namespace h5loupe::analysis
{

struct BTree1Task {
    StructureRef root;
    format::BTree1Kind kind;
    /// Unordered where a key cannot be understood.
    std::function<std::partial_ordering(Bytes, Bytes)> compare;
    /// May find a fault in a leaf before it is met.
    std::function<void(format::BTree1Node&)> checkLeaf;
    std::function<void(const format::BTree1Node&, const Origin&)> visitLeaf;
    /// Called for each damaged node, with the keys on either side; empty for the root.
    std::function<void(Damage&, Bytes lower, Bytes upper)> onGap;
};

struct BTree1Totals {
    std::uint16_t depth = 0;
    std::uint64_t bytes = 0;
};

/// Goes level by level, so that each level is read in order of address and its sibling links can be checked.
BTree1Totals walkBTree1(Walk& walk, const BTree1Task& task, const Origin& from);

} // namespace h5loupe::analysis
