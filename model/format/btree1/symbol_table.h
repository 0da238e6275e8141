#pragma once

#include "model/format/heap/local_heap.h"

namespace h5loupe::format
{

/// Specification IV.A.3.r: where an old-style group keeps its links.
struct SymbolTable {
    Address tree;
    Address heap;

    StructureRef treeRef(Address owner) const { return {StructureKind::BTree1Node, tree, {owner, heap}}; }
};

SymbolTable decodeSymbolTable(Cursor& cursor);

/// Specification III.C.
struct SymbolEntry {
    std::uint64_t nameOffset = 0;
    Address header;
    /// A soft link's value in the heap.
    std::optional<std::uint64_t> valueOffset;
    /// A copy of the symbol table, where the object is a group.
    Address tree;
    Address heap;
};

/// `names` is used only to show them.
SymbolEntry decodeSymbolEntry(Cursor& cursor, const LocalHeapData* names = nullptr);

/// Specification III.B.
struct SymbolNode {
    Status status;
    std::vector<SymbolEntry> entries;
    std::uint64_t capacity = 0;
    Address firstEntry;
};

std::uint64_t symbolEntryBytes(Widths widths);
std::uint64_t symbolNodeBytes(const File& file);

/// Fills `node`, whose memory a walk reuses.
void readSymbolNode(Reader& reader, const StructureRef& ref, SymbolNode& node, Recorder* recorder = nullptr,
                    const LocalHeapData* names = nullptr);

} // namespace h5loupe::format
