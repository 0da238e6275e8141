#pragma once

#include "model/browse/index_tree.h"
#include "model/format/array/chunk_array.h"
#include "model/format/btree1/btree1.h"
#include "model/index/chunk_grid.h"

namespace h5loupe::browse
{

/// What a v2 record stands for.
struct RecordMeaning {
    /// Of a link or attribute, in the file's own bytes.
    std::optional<std::string> name;
    std::optional<Dimensions> chunkOffset;
    std::optional<StructureRef> target;
};

/// What it takes to understand the nodes of one index: its owner, its header, and the heap that its records point into.
class OpenIndex
{
public:
    /// `member` is the header or any node.
    OpenIndex(format::Reader& reader, const StructureRef& member);

    format::Reader& reader() const { return m_reader; }
    bool holds(const StructureRef& member) const;
    /// Its address is undefined for a v1 tree whose owner does not lead to it.
    const StructureRef& top() const { return m_top; }
    /// "chunk index", "link name index".
    std::string_view role() const;
    std::string_view form() const;
    IndexKey key() const;

    /// Only the one that suits the index is set.
    const std::optional<format::BTree2Header>& tree() const { return m_tree; }
    const std::optional<format::ArrayHeader>& array() const { return m_array; }
    /// Set where the owner is a chunked dataset.
    const std::optional<index::ChunkGrid>& grid() const { return m_grid; }
    /// With the names, if `needsNames` and the tree is a group's.
    format::BTree1Kind oldKind(bool needsNames);
    /// Null unless the tree is one of links or attributes.
    format::HeapObjects* heap();

    /// With its size.
    std::pair<IndexNode, std::uint64_t> readNode(const StructureRef& ref);
    /// A guess, to merge reads by.
    std::uint64_t likelyNodeBytes() const;

    /// These make fields if the cursor has a recorder.
    RecordMeaning decodeRecord(format::Cursor& record);
    std::optional<StructureRef> decodeElement(format::Cursor& element, std::uint64_t slot) const;

private:
    RecordMeaning decodeChunkRecord(format::Cursor& record) const;
    RecordMeaning decodeMessageRecord(format::Cursor& record);
    std::optional<StructureRef> showChunk(format::Cursor& cursor, ByteRange bytes, const Dimensions* offset) const;

    format::Reader& m_reader;
    format::SharedMessages m_shared{m_reader};
    format::ObjectContent m_owner;
    StructureRef m_top;
    std::optional<format::BTree2Header> m_tree;
    std::optional<format::ArrayHeader> m_array;
    std::optional<index::ChunkGrid> m_grid;
    std::optional<format::LocalHeapData> m_names;
    std::optional<format::HeapObjects> m_heap;
};

} // namespace h5loupe::browse
