#pragma once

// Every index seen as a tree of nodes: v1 and v2 B-trees, and fixed and extensible arrays.

#include "model/browse/inspection.h"

#include <array>

namespace h5loupe::browse
{

struct IndexNode {
    StructureRef ref;
    index::NodeRole role = index::NodeRole::Header;
    std::uint64_t records = 0;
    /// 0 for a node that holds no records, such as a header.
    std::uint64_t capacity = 0;
    /// In key order.
    std::vector<StructureRef> children;
    std::optional<format::Fault> fault;
};

/// Whether the structure is a header or node of an index.
bool isIndexNode(StructureKind kind);

/// The top of the index that a node belongs to: its header, or a v1 tree's root.
std::optional<StructureRef> indexTopOf(const File& file, const StructureRef& node);

/// One node a ref, in the order given.
std::vector<IndexNode> readIndexNodes(const File& file, std::span<const StructureRef> refs,
                                      const std::stop_token& stop = {});

/// The nodes from the top down to `node`, both included; empty if it is not there. It may walk the whole index.
std::vector<StructureRef> pathToNode(const File& file, const StructureRef& top, const StructureRef& node,
                                     const std::stop_token& stop = {});

struct IndexLevel {
    /// "root", "level 1", "leaves", "symbol nodes", "data blocks".
    std::string label;
    std::uint64_t nodes = 0;
    std::uint64_t records = 0;
    std::uint64_t capacity = 0;
    std::uint64_t bytes = 0;
};

struct IndexStatistics {
    /// "chunk index (v2 B-tree)".
    std::string title;
    /// What lookUp() takes for this index.
    index::IndexKey key = index::IndexKey::None;
    /// From the top down.
    std::vector<IndexLevel> levels;
    /// Nodes by fill: 0-9%, 10-19%, ..., 90-100%.
    std::array<std::uint64_t, 10> fillHistogram{};
    /// Only v2 B-trees store these.
    std::optional<unsigned> splitPercent;
    std::optional<unsigned> mergePercent;
};

/// Walks the whole index.
IndexStatistics measureIndex(const File& file, const StructureRef& top, const std::stop_token& stop = {});

struct Lookup {
    /// The index nodes passed, from the top.
    std::vector<StructureRef> path;
    /// The structures a reader with a cold cache must load, heap blocks included, and their size.
    std::uint64_t reads = 0;
    std::uint64_t bytesRead = 0;
    /// The record, if the key is there.
    std::optional<Place> record;
    /// What the record points to: an object header or a chunk.
    std::optional<StructureRef> target;
    /// One sentence: what was found, or that nothing was.
    Phrase outcome;
};

/// `key` is a name, or the coordinates of any element of a chunk, such as "120, 40".
Result<Lookup> lookUp(const File& file, const StructureRef& top, std::string_view key);

} // namespace h5loupe::browse
