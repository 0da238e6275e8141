#include "model/format/array/chunk_array_parts.h"

namespace h5loupe::format
{
namespace
{

/// The sizes that follow from an extensible array's header. Past the index block's own elements, the array is a row of
/// tiers, each twice the size of the last. The index block points to the data blocks of the first tiers itself, and
/// to a super block for each of the others.
class ArrayGeometry
{
public:
    ArrayGeometry(const ArrayHeader& header, Widths widths) : m_header(header), m_widths(widths) {}

    unsigned tiers() const { return m_header.tiers(); }
    unsigned directTiers() const { return 2 * floorLog2(m_header.smallestSuperBlock); }
    static std::uint64_t dataBlocks(unsigned tier) { return std::uint64_t{1} << tier / 2; }
    std::uint64_t blockElements(unsigned tier) const
    {
        return std::uint64_t{m_header.smallestDataBlock} << (tier + 1) / 2;
    }
    std::uint64_t firstElement(unsigned tier) const
    {
        return m_header.indexBlockElements + ((std::uint64_t{1} << tier) - 1) * m_header.smallestDataBlock;
    }
    unsigned tierOf(std::uint64_t element) const
    {
        const std::uint64_t past = element - std::min<std::uint64_t>(element, m_header.indexBlockElements);
        return std::min(floorLog2(past / m_header.smallestDataBlock + 1), tiers() - 1);
    }

    bool isPaged(std::uint64_t elements) const { return elements > m_header.pageElements(); }
    std::uint64_t pages(unsigned tier) const
    {
        return isPaged(blockElements(tier)) ? blockElements(tier) / m_header.pageElements() : 0;
    }
    std::size_t offsetBytes() const { return divideUp(m_header.maxBits, 8); }
    std::uint64_t bitmapBytes(unsigned tier) const { return dataBlocks(tier) * divideUp(pages(tier), 8); }

    std::uint64_t indexBlockSlots() const { return 2U * (m_header.smallestSuperBlock - 1U) + tiers() - directTiers(); }
    std::uint64_t indexBlockBytes() const
    {
        return arrayBlockOverhead(m_widths) + std::uint64_t{m_header.indexBlockElements} * m_header.elementBytes +
               indexBlockSlots() * m_widths.address;
    }
    std::uint64_t superBlockBytes(unsigned tier) const
    {
        return arrayBlockOverhead(m_widths) + offsetBytes() + bitmapBytes(tier) + dataBlocks(tier) * m_widths.address;
    }
    /// Without its pages.
    std::uint64_t dataBlockBytes(std::uint64_t elements) const
    {
        return arrayBlockOverhead(m_widths) + offsetBytes() +
               (isPaged(elements) ? 0 : elements * m_header.elementBytes);
    }

private:
    const ArrayHeader& m_header;
    Widths m_widths;
};

bool hasSoundGeometry(const ArrayHeader& header, const ArrayGeometry& geometry)
{
    // libhdf5 always writes 32 bits; the bound keeps every size within 64.
    constexpr unsigned mostBits = 56;
    return std::has_single_bit(header.smallestDataBlock) && std::has_single_bit(header.smallestSuperBlock) &&
           header.smallestSuperBlock >= 2 && header.maxBits <= mostBits &&
           header.maxBits >= floorLog2(header.smallestDataBlock) && geometry.directTiers() <= geometry.tiers() &&
           geometry.pages(geometry.directTiers() - 1) == 0;
}

void decodeDataBlockAddresses(ArrayBlockDecoder& decoder, const ArrayHeader& header, ArrayBlock& block, unsigned tier,
                              Bytes bitmap)
{
    Cursor& cursor = decoder.cursor();
    const ArrayGeometry geometry(header, cursor.widths());
    const std::uint64_t count = geometry.blockElements(tier);
    for (std::uint64_t index = 0; index < ArrayGeometry::dataBlocks(tier) && cursor.ok(); ++index) {
        const std::uint64_t first = geometry.firstElement(tier) + index * count;
        const Address address =
            cursor.address("data_block_address", "A block of elements; undefined until one is set.");
        if (!address.isDefined())
            continue;
        const ArrayChild child{header.blockRef(StructureKind::ExtensibleArrayDataBlock, address, first, count),
                               geometry.dataBlockBytes(count)};
        cursor.link(child.ref, true);
        block.children.push_back(child);
        // libhdf5 goes from the super block straight to a page, without reading the data block.
        if (geometry.isPaged(count)) {
            block.children.back().ref.context.count = 0;
            decoder.addPages(StructureKind::ExtensibleArrayPage, address + child.bytes, first, count, bitmap,
                             index * geometry.pages(tier));
        }
    }
}

void decodeIndexBlock(ArrayBlockDecoder& decoder, const ArrayHeader& header, ArrayBlock& block,
                      const DescribeEntry& describe)
{
    Cursor& cursor = decoder.cursor();
    const ArrayGeometry geometry(header, cursor.widths());
    block.childSlots = geometry.indexBlockSlots();
    decoder.decodeElements(header.indexBlockElements, describe);
    for (unsigned tier = 0; tier < geometry.directTiers(); ++tier)
        decodeDataBlockAddresses(decoder, header, block, tier, {});
    for (unsigned tier = geometry.directTiers(); tier < geometry.tiers(); ++tier) {
        const Address address = cursor.address("super_block_address", "A block of data block addresses, once needed.");
        if (!address.isDefined())
            continue;
        block.children.push_back(
            {header.blockRef(StructureKind::ExtensibleArraySuperBlock, address, geometry.firstElement(tier),
                             ArrayGeometry::dataBlocks(tier) * geometry.blockElements(tier)),
             geometry.superBlockBytes(tier)});
        cursor.link(block.children.back().ref, true);
    }
}

} // namespace

ArrayHeader readExtensibleArrayHeader(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    const Widths widths = reader.widths();
    ArrayHeader header{{ref}};
    const Block block =
        load(reader, header.status, Framing::endingInChecksum(16U + 6U * widths.length + widths.address), recorder);
    Cursor cursor(block, header.status, widths, recorder);
    decodeArrayHeaderStart(cursor, header);
    header.maxBits = cursor.u8("maximum_bits", "The array holds up to 2 to this power elements.");
    header.indexBlockElements = cursor.u8("index_block_elements", "The elements kept in the index block itself.");
    header.smallestDataBlock = cursor.u8("minimum_elements", "The elements of the smallest data block.");
    header.smallestSuperBlock = cursor.u8("minimum_pointers", "The data blocks of the smallest super block.");
    decodePageBits(cursor, header);
    const ArrayGeometry geometry(header, widths);
    if (!hasSoundGeometry(header, geometry))
        cursor.fail(FaultCode::BTreeInvariant, "its block sizes contradict each other");
    cursor.length("super_blocks", "The number created so far.");
    cursor.length("super_block_bytes", "Their total size.");
    cursor.length("data_blocks", "The number created so far.");
    cursor.length("data_block_bytes", "Their total size.");
    header.elements = cursor.length("highest_index_set", "One past the highest element that was ever set.");
    cursor.length("elements_allocated", "The elements that the blocks created so far have room for.");
    const Address address = cursor.address("index_block_address", "The block at the top of the array.");
    const StructureRef root = header.blockRef(StructureKind::ExtensibleArrayIndexBlock, address, 0, header.elements);
    cursor.link(root, true);
    // libhdf5 reads every chunk as unwritten.
    if (!address.isDefined() && header.elements > 0)
        cursor.flag(FaultCode::BTreeInvariant, "it counts elements, but has no index block");
    cursor.checksum();
    header.status.isReadable &= cursor.ok();
    if (header.status.isReadable && address.isDefined())
        header.root = {root, geometry.indexBlockBytes()};
    return header;
}

void readExtensibleArrayBlock(Reader& reader, const ArrayHeader& header, ArrayBlock& block, Recorder* recorder,
                              const DescribeEntry& describe)
{
    const ArrayGeometry geometry(header, reader.widths());
    const StructureKind kind = block.status.ref.kind;
    const unsigned tier = geometry.tierOf(block.status.ref.context.position);
    const std::uint64_t size = kind == StructureKind::ExtensibleArrayIndexBlock ? geometry.indexBlockBytes()
                               : kind == StructureKind::ExtensibleArraySuperBlock
                                   ? geometry.superBlockBytes(tier)
                                   : geometry.dataBlockBytes(geometry.blockElements(tier));
    ArrayBlockDecoder decoder(reader, header, block, size, recorder);
    Cursor& cursor = decoder.cursor();
    if (kind == StructureKind::ExtensibleArrayIndexBlock) {
        decodeIndexBlock(decoder, header, block, describe);
    } else {
        cursor.number(geometry.offsetBytes(), "block_offset", "The block's place in the array; readers do not use it.");
        if (kind == StructureKind::ExtensibleArraySuperBlock) {
            const Bytes bitmap =
                cursor.bytes(geometry.bitmapBytes(tier), "page_bitmap", "A set bit marks a written page.");
            block.childSlots = ArrayGeometry::dataBlocks(tier) * (1 + geometry.pages(tier));
            decodeDataBlockAddresses(decoder, header, block, tier, bitmap);
        } else if (geometry.pages(tier) == 0) {
            decoder.decodeElements(geometry.blockElements(tier), describe);
        }
    }
    cursor.checksum();
}

} // namespace h5loupe::format
