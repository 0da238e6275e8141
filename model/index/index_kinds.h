#pragma once

#include "model/format/core/vocabulary.h"

namespace h5loupe::index
{

enum class IndexForm : std::uint8_t { BTree1, BTree2, ExtensibleArray, FixedArray };

/// What an index can be searched by.
enum class IndexKey : std::uint8_t { None, LinkName, AttributeName, ChunkCoordinates };

enum class NodeRole : std::uint8_t { Header, Root, Internal, Leaf, Symbols, IndexBlock, SuperBlock, DataBlock, Page };

constexpr bool isBTree(IndexForm form)
{
    return isAnyOf(form, IndexForm::BTree1, IndexForm::BTree2);
}

/// The form of index that has such headers or nodes; nothing for any other structure.
std::optional<IndexForm> formOf(StructureKind kind);

/// "v2 B-tree", "extensible array".
std::string_view nameOf(IndexForm form);
/// "leaf", "data block".
std::string_view nameOf(NodeRole role);

} // namespace h5loupe::index
