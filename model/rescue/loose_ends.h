#pragma once

#include "model/rescue/chunk_placer.h"
#include "model/rescue/symbol_nodes.h"

#include <map>

namespace h5loupe::rescue
{

/// A new-style group with a heap, of which there may be more than its index shows.
struct TornHeap {
    Entry* entry = nullptr;
    Address heap;
    bool isDamaged = false;
    std::vector<Address> blocks;
};

/// A chunk index of which there may be more than its top leads to.
struct TornIndex {
    Entry* entry = nullptr;
    bool isDamaged = false;
    /// The nodes that it reaches: soundly, and through damage or damaged themselves.
    std::vector<Address> soundNodes;
    std::vector<Address> doubtfulNodes;
};

/// What the objects leave for the search to take up.
struct LooseEnds {
    std::vector<TornGroup> groups;
    std::vector<TornHeap> heaps;
    std::vector<TornIndex> indexes;
    /// Chunks that an index lists, and that have no place in any shape.
    std::vector<Lead> leads;
    /// Where structures should be, and are not.
    std::vector<ByteRange> voids;
    /// The symbol table nodes and heaps that some group has.
    index::AddressSet groupParts;
    /// Why no object could be read at an address, as a printable clause.
    std::map<Address, std::string> obstacles;
};

} // namespace h5loupe::rescue
