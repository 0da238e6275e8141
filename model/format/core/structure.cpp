#include "model/format/core/status.h"

#include <fmt/format.h>

#include <array>

namespace h5loupe::format
{
namespace
{

using Kind = StructureKind;

constexpr std::array<KindInfo, structureKindCount> kindTable{{
    {Kind::Superblock, "superblock", "superblock", "superblock", "", Family::FileLevel,
     "The file's entry point: field widths, its end and its root."},
    {Kind::DriverInfo, "driver_info", "driver_info", "driver information block", "", Family::FileLevel,
     "Says how the data is spread over files."},
    {Kind::CacheImage, "cache_image", "cache_image", "cache image", "MDCI", Family::FileLevel,
     "Metadata blocks saved together, to load in one read."},
    {Kind::ObjectHeader, "object_header", "object_header", "object header", "OHDR", Family::ObjectHeader,
     "The messages that describe one object."},
    {Kind::ObjectHeaderContinuation, "object_header_continuation", "object_header", "object header continuation",
     "OCHK", Family::ObjectHeader, "Messages that did not fit in the object header."},
    {Kind::BTree1Node, "btree1_node", "btree1.node", "v1 B-tree node", "TREE", Family::Index,
     "Indexes links or chunks, with no checksum."},
    {Kind::SymbolTableNode, "symbol_table_node", "symbol_table.node", "symbol table node", "SNOD", Family::Index,
     "Holds links of an old-style group."},
    {Kind::BTree2Header, "btree2_header", "btree2.header", "v2 B-tree header", "BTHD", Family::Index,
     "A tree's parameters, and the way to its root."},
    {Kind::BTree2Internal, "btree2_internal", "btree2.internal", "v2 B-tree internal node", "BTIN", Family::Index,
     "Records, and the nodes between them."},
    {Kind::BTree2Leaf, "btree2_leaf", "btree2.leaf", "v2 B-tree leaf", "BTLF", Family::Index,
     "Records at the bottom of a tree."},
    {Kind::ExtensibleArrayHeader, "extensible_array_header", "extensible_array.header", "extensible array header",
     "EAHD", Family::Index, "Heads the chunk index of a dataset with one unlimited dimension."},
    {Kind::ExtensibleArrayIndexBlock, "extensible_array_index_block", "extensible_array.index_block",
     "extensible array index block", "EAIB", Family::Index, "The first few chunks, and the way to all other blocks."},
    {Kind::ExtensibleArraySuperBlock, "extensible_array_super_block", "extensible_array.super_block",
     "extensible array super block", "EASB", Family::Index, "The addresses of data blocks of one size."},
    {Kind::ExtensibleArrayDataBlock, "extensible_array_data_block", "extensible_array.data_block",
     "extensible array data block", "EADB", Family::Index, "The addresses of consecutive chunks."},
    {Kind::ExtensibleArrayPage, "extensible_array_page", "extensible_array.page", "extensible array page", "",
     Family::Index, "A separately checksummed part of a block."},
    {Kind::FixedArrayHeader, "fixed_array_header", "fixed_array.header", "fixed array header", "FAHD", Family::Index,
     "Heads the chunk index of a dataset with no unlimited dimension."},
    {Kind::FixedArrayDataBlock, "fixed_array_data_block", "fixed_array.data_block", "fixed array data block", "FADB",
     Family::Index, "The address of every chunk."},
    {Kind::FixedArrayPage, "fixed_array_page", "fixed_array.page", "fixed array page", "", Family::Index,
     "A separately checksummed part of a block."},
    {Kind::LocalHeap, "local_heap", "local_heap.header", "local heap", "HEAP", Family::Heap,
     "Says where an old-style group's names lie."},
    {Kind::LocalHeapData, "local_heap_data", "local_heap.data", "local heap data", "", Family::Heap,
     "Names, which libhdf5 caches in one piece."},
    {Kind::FractalHeapHeader, "fractal_heap_header", "fractal_heap.header", "fractal heap header", "FRHP", Family::Heap,
     "Heads a store of links, attributes or shared messages."},
    {Kind::FractalHeapIndirectBlock, "fractal_heap_indirect_block", "fractal_heap.indirect_block",
     "fractal heap indirect block", "FHIB", Family::Heap, "The addresses of a heap's blocks."},
    {Kind::FractalHeapDirectBlock, "fractal_heap_direct_block", "fractal_heap.direct_block",
     "fractal heap direct block", "FHDB", Family::Heap, "Holds a heap's objects."},
    {Kind::HugeObject, "huge_object", "fractal_heap.huge_object", "huge heap object", "", Family::Heap,
     "An object too large for a heap's blocks."},
    {Kind::FreeSpaceHeader, "free_space_header", "free_space.header", "free-space header", "FSHD", Family::FileLevel,
     "Heads a list of reusable ranges."},
    {Kind::FreeSpaceSections, "free_space_sections", "free_space.sections", "free-space section list", "FSSE",
     Family::FileLevel, "Reusable ranges, by size."},
    {Kind::SharedMessageTable, "shared_message_table", "shared_message.table", "shared message table", "SMTB",
     Family::FileLevel, "Lists the indexes of messages that objects share."},
    {Kind::SharedMessageList, "shared_message_list", "shared_message.list", "shared message list", "SMLI",
     Family::Index, "A short index of shared messages."},
    {Kind::GlobalHeap, "global_heap", "global_heap", "global heap", "GCOL", Family::Raw,
     "Variable-length values, such as strings."},
    {Kind::Chunk, "chunk", "chunk", "chunk", "", Family::Raw, "Values of a chunked dataset."},
    {Kind::ContiguousData, "contiguous_data", "contiguous_data", "contiguous data", "", Family::Raw,
     "All values of a dataset, in one piece."},
    {Kind::FreeSpace, "free_space", "free_space", "free space", "", Family::Free,
     "Bytes that the file lists as reusable."},
    {Kind::Unaccounted, "unaccounted", "unaccounted", "unaccounted space", "", Family::Unaccounted,
     "Bytes that nothing points to: deleted objects, padding, or what damage has cut off."},
}};
static_assert(isIndexedBy(kindTable, &KindInfo::kind));

} // namespace

std::span<const KindInfo> structureKinds()
{
    return kindTable;
}

const KindInfo& infoOf(StructureKind kind)
{
    return kindTable[static_cast<std::size_t>(kind)];
}

Phrase toPhrase(const StructureRef& ref)
{
    return phrase("{} at {}", infoOf(ref.kind).name, ref.address);
}

std::string toText(const StructureRef& ref)
{
    return toPhrase(ref).text();
}

Phrase toPhrase(const Fault& fault)
{
    return phrase("The {}: {}.", fault.where, fault.detail);
}

std::string toText(const Fault& fault)
{
    return toPhrase(fault).text();
}

void Status::fail(FaultCode code, Phrase detail)
{
    Fault found{code, ref, std::move(detail)};
    if (!fault || (found.isDamage() && !fault->isDamage()))
        fault = std::move(found);
}

} // namespace h5loupe::format
