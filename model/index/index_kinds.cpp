#include "model/index/index_kinds.h"

namespace h5loupe::index
{

std::optional<IndexForm> formOf(StructureKind kind)
{
    switch (kind) {
    case StructureKind::BTree1Node:
    case StructureKind::SymbolTableNode:
        return IndexForm::BTree1;
    case StructureKind::BTree2Header:
    case StructureKind::BTree2Internal:
    case StructureKind::BTree2Leaf:
        return IndexForm::BTree2;
    case StructureKind::ExtensibleArrayHeader:
    case StructureKind::ExtensibleArrayIndexBlock:
    case StructureKind::ExtensibleArraySuperBlock:
    case StructureKind::ExtensibleArrayDataBlock:
    case StructureKind::ExtensibleArrayPage:
        return IndexForm::ExtensibleArray;
    case StructureKind::FixedArrayHeader:
    case StructureKind::FixedArrayDataBlock:
    case StructureKind::FixedArrayPage:
        return IndexForm::FixedArray;
    default:
        return std::nullopt;
    }
}

std::string_view nameOf(IndexForm form)
{
    switch (form) {
    case IndexForm::BTree1:
        return "v1 B-tree";
    case IndexForm::BTree2:
        return "v2 B-tree";
    case IndexForm::ExtensibleArray:
        return "extensible array";
    case IndexForm::FixedArray:
        return "fixed array";
    }
    return {};
}

std::string_view nameOf(NodeRole role)
{
    switch (role) {
    case NodeRole::Header:
        return "header";
    case NodeRole::Root:
        return "root";
    case NodeRole::Internal:
        return "internal";
    case NodeRole::Leaf:
        return "leaf";
    case NodeRole::Symbols:
        return "symbols";
    case NodeRole::IndexBlock:
        return "index block";
    case NodeRole::SuperBlock:
        return "super block";
    case NodeRole::DataBlock:
        return "data block";
    case NodeRole::Page:
        return "page";
    }
    return {};
}

} // namespace h5loupe::index
