#include "model/format/array/chunk_array_parts.h"

namespace h5loupe::format
{
namespace
{

std::uint64_t fixedBitmapBytes(const ArrayHeader& header)
{
    return header.elements > header.pageElements() ? divideUp(divideUp(header.elements, header.pageElements()), 8) : 0;
}

std::uint64_t fixedDataBlockBytes(const ArrayHeader& header, Widths widths)
{
    const std::uint64_t bitmap = fixedBitmapBytes(header);
    return arrayBlockOverhead(widths) + (bitmap > 0 ? bitmap : header.elements * header.elementBytes);
}

} // namespace

ArrayHeader readFixedArrayHeader(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    const Widths widths = reader.widths();
    ArrayHeader header{{ref}};
    const Block block =
        load(reader, header.status, Framing::endingInChecksum(12U + widths.length + widths.address), recorder);
    Cursor cursor(block, header.status, widths, recorder);
    decodeArrayHeaderStart(cursor, header);
    decodePageBits(cursor, header);
    header.elements = cursor.length("element_count", "One for each chunk that the dataset can have.");
    const Address address = cursor.address("data_block_address", "The block that holds the elements.");
    const StructureRef root = header.blockRef(StructureKind::FixedArrayDataBlock, address, 0, header.elements);
    cursor.link(root, true);
    cursor.checksum();
    header.status.isReadable &= cursor.ok();
    if (header.status.isReadable && address.isDefined())
        header.root = {root, fixedDataBlockBytes(header, widths)};
    return header;
}

void readFixedArrayDataBlock(Reader& reader, const ArrayHeader& header, ArrayBlock& block, Recorder* recorder,
                             const DescribeEntry& describe)
{
    const std::uint64_t size = fixedDataBlockBytes(header, reader.widths());
    ArrayBlockDecoder decoder(reader, header, block, size, recorder);
    const Bytes bitmap =
        decoder.cursor().bytes(fixedBitmapBytes(header), "page_bitmap", "A set bit marks a written page.");
    if (fixedBitmapBytes(header) == 0)
        decoder.decodeElements(header.elements, describe);
    decoder.cursor().checksum();
    decoder.addPages(StructureKind::FixedArrayPage, block.status.ref.address + size, 0, header.elements, bitmap, 0);
    block.childSlots = block.children.size();
}

} // namespace h5loupe::format
