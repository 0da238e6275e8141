#include "model/format/heap/fractal_heap.h"

#include "model/base/text.h"
#include "model/format/heap/heap_filters.h"
#include "model/format/message/filter_parameters.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

unsigned directRowsOf(const FractalHeapHeader& header)
{
    return floorLog2(header.largestDirectBytes) - floorLog2(header.startingBlockBytes) + 2;
}

unsigned firstRowBits(const FractalHeapHeader& header)
{
    return floorLog2(header.startingBlockBytes) + floorLog2(header.width);
}

bool hasSoundTable(const FractalHeapHeader& header, unsigned rootRows)
{
    return std::has_single_bit(header.width) && std::has_single_bit(header.startingBlockBytes) &&
           std::has_single_bit(header.largestDirectBytes) && header.startingBlockBytes <= header.largestDirectBytes &&
           header.offsetBits <= 64 && firstRowBits(header) < 64 && firstRowBits(header) <= header.offsetBits &&
           rootRows <= header.offsetBits - firstRowBits(header) + 1 &&
           floorLog2(header.largestDirectBytes) + 1 >= firstRowBits(header);
}

std::uint64_t indirectBlockBytes(const FractalHeapHeader& header, Widths widths, unsigned rows)
{
    const std::uint64_t filtered = header.filters ? std::min(rows, directRowsOf(header)) * (widths.length + 4U) : 0;
    return 9 + widths.address + header.offsetBytes() + header.width * (std::uint64_t{rows} * widths.address + filtered);
}

StructureRef heapBlockRef(const FractalHeapHeader& header, Widths widths, Address address, std::uint64_t offset,
                          unsigned rows, std::uint64_t directBytes)
{
    return {rows == 0 ? StructureKind::FractalHeapDirectBlock : StructureKind::FractalHeapIndirectBlock,
            address,
            {header.status.ref.context.owner, header.status.ref.address,
             rows == 0 ? directBytes : indirectBlockBytes(header, widths, rows), offset,
             static_cast<std::uint16_t>(rows)}};
}

void decodeFilteredSize(Cursor& cursor, StructureRef& block)
{
    block.context.count = cursor.length("filtered_size", "The direct block's stored size.");
    block.context.filterMask = cursor.hex32("filter_mask", "A set bit marks a filter that was skipped.");
}

void decodeHeapCounts(Cursor& cursor, FractalHeapHeader& header)
{
    cursor.length({"next_huge_id", "next huge ID"}, "The number that the next huge object will get.");
    header.hugeObjectIndex = cursor.pointer(StructureKind::BTree2Header, "huge_object_index_address",
                                            "The tree that lists the huge objects.");
    cursor.length("free_space", "The unused bytes in direct blocks.");
    header.freeSpace = cursor.pointer(StructureKind::FreeSpaceHeader, {"free_space_address", "free-space address"},
                                      "The list of where those bytes lie.");
    header.managedBytes = cursor.length("managed_space", "The range of heap offsets that the root block covers.");
    const std::uint64_t allocated = cursor.length("allocated_space", "The bytes of the direct blocks that exist.");
    if (allocated > header.managedBytes) {
        cursor.flag(FaultCode::BTreeInvariant,
                    fmt::format("its blocks take {}, and it manages only {}", countOf(allocated, "byte"),
                                formatCount(header.managedBytes)));
    }
    cursor.length("next_block_offset", "The heap offset of the next direct block to be made.");
    header.objects = cursor.length("managed_objects", "The objects in direct blocks.");
    cursor.length("huge_object_bytes", "The total size of the objects stored on their own.");
    const std::uint64_t hugeObjects = cursor.length("huge_objects", "The objects stored on their own.");
    // libhdf5 tries to delete such an index, even from a file that it only reads.
    if (hugeObjects == 0 && header.hugeObjectIndex.isDefined())
        cursor.flag(FaultCode::BTreeInvariant, "it has an index of huge objects, and counts none");
    header.objects += hugeObjects;
    cursor.length("tiny_object_bytes", "The total size of the objects stored inside their IDs.");
    header.objects += cursor.length("tiny_objects", "The objects stored inside their IDs.");
}

void decodeHeapBlockStart(Cursor& cursor, const FractalHeapHeader& header)
{
    cursor.signature();
    cursor.version(0, 0);
    const Address heap =
        cursor.pointer(StructureKind::FractalHeapHeader, "heap_address", "The heap that it belongs to.");
    if (heap != header.status.ref.address)
        cursor.flag(FaultCode::BTreeInvariant, phrase("it belongs to the heap at {}", heap));
    const std::uint64_t offset =
        cursor.number(header.offsetBytes(), "block_offset", "The heap offset of its first byte.");
    if (offset != cursor.ref().context.position) {
        cursor.flag(FaultCode::BTreeInvariant, fmt::format("its heap offset is {}, and its parent puts it at {}",
                                                           offset, cursor.ref().context.position));
    }
}

void readIndirectBlock(Reader& reader, const FractalHeapHeader& header, FractalHeapBlock& block, Recorder* recorder)
{
    const StructureContext& own = block.status.ref.context;
    const Widths widths = reader.widths();
    const unsigned rows = std::min<unsigned>(own.depth, 65 - firstRowBits(header));
    const Block bytes =
        load(reader, block.status, Framing::endingInChecksum(indirectBlockBytes(header, widths, rows)), recorder);
    if (!block.status.isReadable)
        return;
    Cursor cursor(bytes, block.status, widths, recorder);
    decodeHeapBlockStart(cursor, header);
    block.status.isReadable &= cursor.ok();
    for (unsigned row = 0; row < rows && cursor.ok(); ++row) {
        const auto rowGroup = cursor.group("row", "Blocks of one size.", row);
        const std::uint64_t size = header.rowBlockBytes(row);
        const unsigned childRows = row < directRowsOf(header) ? 0 : floorLog2(size) - firstRowBits(header) + 1;
        cursor.summarise(
            [&] { return fmt::format("{} blocks of {} bytes", childRows == 0 ? "direct" : "indirect", size); });
        for (unsigned column = 0; column < header.width && cursor.ok(); ++column) {
            const auto group = cursor.group("block", "One child; undefined until it is needed.", column);
            StructureRef child = heapBlockRef(header, widths, cursor.address("address", "Where the block lies."),
                                              own.position + header.rowOffset(row) + column * size, childRows, size);
            if (childRows == 0 && header.filters)
                decodeFilteredSize(cursor, child);
            cursor.summarise([&] { return toText(child.address); });
            cursor.linkGroup(child);
            block.children.push_back(child);
        }
    }
    cursor.checksum();
}

/// Reads stored bytes that have no framing of their own, and undoes the heap's filters.
Block readUnfiltered(Reader& reader, const FractalHeapHeader& header, Status& status, std::uint64_t plainSize,
                     Recorder* recorder)
{
    Block block = load(reader, status, {.size = status.ref.context.count, .hasSignature = false}, recorder);
    if (status.ref.context.count == 0)
        status.fail(FaultCode::OutOfRange, "it has size 0");
    if (header.filters)
        block = status.fault ? Block{} : removeFilters(block, *header.filters, plainSize, status);
    status.isReadable = !block.bytes.empty();
    return block;
}

void readDirectBlock(Reader& reader, const FractalHeapHeader& header, FractalHeapBlock& block, Recorder* recorder)
{
    Framing framing{.size = header.directBlockBytes(block.status.ref.context.position), .checksumCoversAll = true};
    if (header.checksumsDirectBlocks)
        framing.checksumAt = header.directHeaderBytes(reader.widths()) - 4;
    if (!header.filters)
        block.content = load(reader, block.status, framing, recorder);
    else if (Block plain = readUnfiltered(reader, header, block.status, framing.size, recorder);
             block.status.isReadable)
        block.content = verify(reader, std::move(plain), block.status, framing, recorder);
    if (!block.status.isReadable)
        return;
    Cursor cursor(block.content, block.status, reader.widths(), recorder);
    decodeHeapBlockStart(cursor, header);
    if (header.checksumsDirectBlocks)
        cursor.checksum();
}

} // namespace

std::size_t FractalHeapHeader::lengthBytes() const
{
    return std::min<std::size_t>(divideUp(floorLog2(largestDirectBytes), 8), bytesToHold(largestManagedObject));
}

std::uint64_t FractalHeapHeader::directBlockBytes(std::uint64_t offset) const
{
    for (;;) {
        const unsigned row = rowOf(offset);
        if (row < directRowsOf(*this))
            return rowBlockBytes(row);
        offset = (offset - rowOffset(row)) % rowBlockBytes(row);
    }
}

FractalHeapHeader readFractalHeapHeader(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    const Widths widths = reader.widths();
    FractalHeapHeader header{{ref}};
    const std::uint64_t plainSize = 26U + 12U * widths.length + 3U * widths.address;
    const Block start = reader.read({ref.address, plainSize});
    const std::uint64_t pipelineBytes =
        asText(start.bytes).starts_with("FRHP") ? littleEndian(start.part(7, 2).bytes) : 0;
    const std::uint64_t size = plainSize + (pipelineBytes > 0 ? widths.length + 4U + pipelineBytes : 0);
    header.block = load(reader, header.status, Framing::endingInChecksum(size), recorder);

    Cursor cursor(header.block, header.status, widths, recorder);
    cursor.signature();
    cursor.version(0, 0);
    header.idBytes = cursor.u16({"id_length", "ID length"}, "The bytes of each heap ID.");
    const std::uint16_t filterBytes =
        cursor.u16("filter_length", "The bytes of the filter pipeline; 0 if there is none.");
    header.checksumsDirectBlocks =
        (cursor.flags(1, "flags", "The heap's state and options.", {"huge IDs wrapped", "direct blocks checksummed"}) &
         2) != 0;
    // libhdf5 writes no such heap, and some releases crash on one.
    if (filterBytes > 0 && !header.checksumsDirectBlocks)
        cursor.flag(FaultCode::BTreeInvariant, "its blocks are filtered, but have no checksums");
    header.largestManagedObject =
        cursor.u32("largest_managed_object", "A larger object is stored on its own, as huge.");
    decodeHeapCounts(cursor, header);
    header.width = cursor.u16("table_width", "The blocks in each row.");
    header.startingBlockBytes = cursor.length("starting_block_size", "The size of the blocks in the first two rows.");
    header.largestDirectBytes = cursor.length("largest_direct_block", "Rows of larger blocks are indirect.");
    header.offsetBits = cursor.u16("offset_bits", "The heap holds up to 2 to this power bytes.");
    cursor.u16("starting_rows", "The rows of a new root indirect block.");
    {
        const auto group = cursor.group("root_block", "The block at the top of the heap.");
        const Address address = cursor.address("address", "Where it lies; undefined in an empty heap.");
        const std::uint16_t rows = cursor.u16("rows", "Its rows; 0 when it is a direct block.");
        if (!hasSoundTable(header, rows))
            cursor.fail(FaultCode::BTreeInvariant, "its block sizes contradict each other");
        if (const std::size_t needed = 1 + header.offsetBytes() + header.lengthBytes(); header.idBytes < needed) {
            cursor.flag(FaultCode::BTreeInvariant, fmt::format("its IDs have {}, and an offset and a length need {}",
                                                               countOf(header.idBytes, "byte"), needed));
        }
        if (filterBytes > 0)
            header.filters.emplace();
        StructureRef root = heapBlockRef(header, widths, address, 0, rows, header.startingBlockBytes);
        if (StructureRef unusedSize; filterBytes > 0)
            decodeFilteredSize(cursor, rows == 0 ? root : unusedSize);
        cursor.summarise([&] { return toText(address); });
        cursor.linkGroup(root);
        if (address.isDefined())
            header.root = root;
    }
    if (filterBytes > 0) {
        const auto group = cursor.group("filter_pipeline", "The filters applied to direct blocks and huge objects.");
        Cursor pipeline = cursor.part(filterBytes, "filter_pipeline");
        header.filters = decodeFilterPipeline(pipeline);
        for (const Filter& filter : header.filters->filters) {
            if (auto clause = findContradiction(filter))
                pipeline.flag(FaultCode::OutOfRange, std::move(*clause));
        }
    }
    cursor.checksum();
    header.status.isReadable &= cursor.ok();
    return header;
}

FractalHeapBlock readFractalHeapBlock(Reader& reader, const FractalHeapHeader& header, const StructureRef& ref,
                                      Recorder* recorder)
{
    FractalHeapBlock block{{ref}};
    if (!header.status.isReadable)
        block.status.fail(FaultCode::BTreeInvariant, "it cannot be read without its heap's header");
    else if (ref.kind == StructureKind::HugeObject)
        block.content = readUnfiltered(reader, header, block.status, ref.context.position, recorder);
    else if (ref.kind == StructureKind::FractalHeapDirectBlock)
        readDirectBlock(reader, header, block, recorder);
    else
        readIndirectBlock(reader, header, block, recorder);
    return block;
}

} // namespace h5loupe::format
