#include "model/format/array/chunk_array_parts.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

bool isArrayPage(StructureKind kind)
{
    return kind == StructureKind::FixedArrayPage || kind == StructureKind::ExtensibleArrayPage;
}

std::uint8_t decodeArrayClient(Cursor& cursor)
{
    return cursor.choice("client", "What the elements describe.", {"chunks", "filtered chunks"});
}

} // namespace

ArrayBlockDecoder::ArrayBlockDecoder(Reader& reader, const ArrayHeader& header, ArrayBlock& block, std::uint64_t size,
                                     Recorder* recorder)
    : m_header(header),
      m_block(block),
      m_bytes(load(reader, block.status, Framing::endingInChecksum(size), recorder)),
      m_cursor(m_bytes, block.status, reader.widths(), recorder)
{
    if (!block.status.isReadable)
        m_cursor.abandon();
    if (isArrayPage(block.status.ref.kind))
        return;
    m_cursor.signature();
    m_cursor.version(0, 0);
    if (decodeArrayClient(m_cursor) != (header.isFiltered ? 1 : 0))
        m_cursor.flag(FaultCode::BTreeInvariant, "its client differs from its header's");
    const Address stored = m_cursor.pointer(header.status.ref.kind, "header_address", "The array that it belongs to.");
    if (stored != header.status.ref.address)
        m_cursor.flag(FaultCode::BTreeInvariant, phrase("it belongs to the array at {}", stored));
}

void ArrayBlockDecoder::decodeElements(std::uint64_t count, const DescribeEntry& describe)
{
    const std::uint64_t size = cappedProduct(count, m_header.elementBytes);
    if (m_cursor.ok())
        m_block.elements = m_bytes.part(m_cursor.position(), size);
    if (!m_cursor.isRecording()) {
        m_cursor.take(size, "elements");
        return;
    }
    for (std::uint64_t offset = 0; offset < count && m_cursor.ok(); ++offset) {
        const std::uint64_t index = m_block.status.ref.context.position + offset;
        const auto group = m_cursor.group("element", "The place of one chunk.", index);
        Cursor element = m_cursor.part(m_header.elementBytes, "element");
        describe(element, index);
    }
}

void ArrayBlockDecoder::addPages(StructureKind kind, Address start, std::uint64_t first, std::uint64_t count,
                                 Bytes bitmap, std::uint64_t firstBit)
{
    const std::uint64_t perPage = m_header.pageElements();
    for (std::uint64_t page = 0; page < divideUp(count, perPage) && (firstBit + page) / 8 < bitmap.size(); ++page) {
        const std::uint64_t bit = firstBit + page;
        const std::uint64_t held = std::min(perPage, count - page * perPage);
        const Address address = start + cappedProduct(page, m_header.pageBytes(perPage));
        const ArrayChild child{m_header.blockRef(kind, address, first + page * perPage, held), m_header.pageBytes(held),
                               (bitmap[bit / 8] >> (7 - bit % 8) & 1) != 0};
        m_block.children.push_back(child);
        if (m_cursor.isRecording() && child.isWritten) {
            m_cursor.recorder()->add({.id = "page",
                                      .name = fmt::format("page {}", page),
                                      .value = toText(address),
                                      .explanation = "A page that has been written; its place follows from its number.",
                                      .address = address,
                                      .link = child.ref,
                                      .linkIsChild = true});
        }
    }
}

void decodeArrayHeaderStart(Cursor& cursor, ArrayHeader& header)
{
    cursor.signature();
    cursor.version(0, 0);
    const std::uint8_t client = decodeArrayClient(cursor);
    if (client > 1)
        cursor.fail(FaultCode::Unsupported, fmt::format("its client is {}", client));
    header.isFiltered = client == 1;
    header.elementBytes = cursor.u8("element_size", "The bytes that one chunk's entry takes.");
    const unsigned address = cursor.widths().address;
    if (header.isFiltered ? header.elementBytes <= address + 4 : header.elementBytes != address)
        cursor.fail(FaultCode::BTreeInvariant,
                    fmt::format("its element size {} does not suit its client", header.elementBytes));
}

void decodePageBits(Cursor& cursor, ArrayHeader& header)
{
    const std::uint8_t bits = cursor.u8("page_bits", "A block with more than 2 to this power elements is paged.");
    if (bits == 0 || bits > 32)
        cursor.fail(FaultCode::OutOfRange, fmt::format("its page bits are {}", bits));
    else
        header.pageBits = bits;
}

StructureKind arrayHeaderKindOf(StructureKind kind)
{
    return isAnyOf(kind, StructureKind::FixedArrayHeader, StructureKind::FixedArrayDataBlock,
                   StructureKind::FixedArrayPage)
               ? StructureKind::FixedArrayHeader
               : StructureKind::ExtensibleArrayHeader;
}

ArrayHeader readArrayHeader(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    return ref.kind == StructureKind::FixedArrayHeader ? readFixedArrayHeader(reader, ref, recorder)
                                                       : readExtensibleArrayHeader(reader, ref, recorder);
}

ArrayBlock readArrayBlock(Reader& reader, const ArrayHeader& header, const StructureRef& ref, Recorder* recorder,
                          const DescribeEntry& describe)
{
    ArrayBlock block{{ref}};
    if (!header.status.isReadable) {
        block.status.fail(FaultCode::BTreeInvariant, "it cannot be read without its array's header");
    } else if (isArrayPage(ref.kind)) {
        ArrayBlockDecoder decoder(reader, header, block, header.pageBytes(ref.context.count), recorder);
        decoder.decodeElements(ref.context.count, describe);
        decoder.cursor().checksum();
    } else if (ref.kind == StructureKind::FixedArrayDataBlock) {
        readFixedArrayDataBlock(reader, header, block, recorder, describe);
    } else {
        readExtensibleArrayBlock(reader, header, block, recorder, describe);
    }
    return block;
}

} // namespace h5loupe::format
