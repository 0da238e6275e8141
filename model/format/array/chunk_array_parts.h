#pragma once

// What the decoders of the two arrays share.

#include "model/format/array/chunk_array.h"

namespace h5loupe::format
{

/// Reads one block of either array, with its beginning and end decoded.
class ArrayBlockDecoder
{
public:
    ArrayBlockDecoder(Reader& reader, const ArrayHeader& header, ArrayBlock& block, std::uint64_t size,
                      Recorder* recorder);

    Cursor& cursor() { return m_cursor; }
    void decodeElements(std::uint64_t count, const DescribeEntry& describe);
    /// The pages that hold `count` elements; their bits in the bitmap start at `firstBit`.
    void addPages(StructureKind kind, Address start, std::uint64_t first, std::uint64_t count, Bytes bitmap,
                  std::uint64_t firstBit);

private:
    const ArrayHeader& m_header;
    ArrayBlock& m_block;
    Block m_bytes;
    Cursor m_cursor;
};

/// The signature, version, client, header address and checksum.
inline std::uint64_t arrayBlockOverhead(Widths widths)
{
    return 10U + widths.address;
}

/// From the signature to the element size.
void decodeArrayHeaderStart(Cursor& cursor, ArrayHeader& header);
void decodePageBits(Cursor& cursor, ArrayHeader& header);

ArrayHeader readFixedArrayHeader(Reader& reader, const StructureRef& ref, Recorder* recorder);
void readFixedArrayDataBlock(Reader& reader, const ArrayHeader& header, ArrayBlock& block, Recorder* recorder,
                             const DescribeEntry& describe);

ArrayHeader readExtensibleArrayHeader(Reader& reader, const StructureRef& ref, Recorder* recorder);
void readExtensibleArrayBlock(Reader& reader, const ArrayHeader& header, ArrayBlock& block, Recorder* recorder,
                              const DescribeEntry& describe);

} // namespace h5loupe::format
