#pragma once

#include "model/format/array/chunk_array.h"
#include "model/format/btree1/btree1.h"
#include "model/format/btree1/symbol_table.h"
#include "model/format/btree2/btree2_records.h"
#include "model/index/index_kinds.h"

#include <variant>

namespace h5loupe::index
{

/// The header of a v2 B-tree or an array. The index itself keeps what it says.
struct HeaderNode {
    format::Status status;
};

/// One header or node of an index, as its decoder left it.
struct Node {
    std::variant<HeaderNode, format::BTree1Node, format::SymbolNode, format::BTree2Node, format::ArrayBlock> stored;

    template <typename Stored>
    Stored& as()
    {
        return std::get<Stored>(stored);
    }
    template <typename Stored>
    const Stored& as() const
    {
        return std::get<Stored>(stored);
    }
    bool isHeader() const { return std::holds_alternative<HeaderNode>(stored); }

    const format::Status& status() const
    {
        return std::visit([](const auto& node) -> const format::Status& { return node.status; }, stored);
    }
};

struct NodeFill {
    NodeRole role = NodeRole::Header;
    /// Records and children together, but only records in a v2 B-tree. Both are 0 in a header.
    std::uint64_t used = 0;
    std::uint64_t capacity = 0;
};

/// A way down from a node. Its bytes are valid as long as that node.
struct Child {
    /// The address is as stored, so it may be undefined.
    StructureRef ref;
    std::size_t position = 0;
    std::uint64_t bytes = 0;
    /// The stored keys or records on either side; empty where the node has none.
    Bytes lower;
    Bytes upper;
    /// In and beneath it. Only v2 B-trees count them.
    std::uint64_t records = 0;
    /// False for an array's page that is allocated, but has never been written.
    bool isWritten = true;
};

struct ChunkRecord {
    enum class Standing : std::uint8_t {
        Sound,
        /// By the dataset's header, no chunk can start at its offset.
        Misplaced,
        /// It lies past the elements that its array's header counts.
        Uncounted,
    };

    ByteRange bytes;
    std::uint32_t filterMask = 0;
    Standing standing = Standing::Sound;
    /// Its first element.
    Dimensions offset;

    StructureRef ref(Address owner) const
    {
        return {StructureKind::Chunk, bytes.start, {.owner = owner, .count = bytes.size}};
    }
};

/// One entry of an index. Its bytes are valid as long as its node.
struct Record {
    std::size_t position = 0;
    std::variant<std::monostate, ChunkRecord, format::SymbolEntry, format::MessageRecord, format::HugeObjectRecord>
        content;

    template <typename Content>
    const Content& as() const
    {
        return std::get<Content>(content);
    }
};

} // namespace h5loupe::index
