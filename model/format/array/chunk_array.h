#pragma once

// Fixed and extensible arrays, specification VII.C and VII.D. Both are trees of blocks over numbered elements.

#include "model/format/btree2/btree2.h"

namespace h5loupe::format
{

/// A block's context gives its first element as position, and the elements in or beneath it as count.
struct ArrayChild {
    StructureRef ref;
    std::uint64_t bytes = 0;
    /// False for a page that is allocated, but has never been written.
    bool isWritten = true;
};

struct ArrayHeader {
    Status status;
    bool isFiltered = false;
    std::uint8_t elementBytes = 0;
    std::uint8_t pageBits = 0;
    /// One past the highest element that may be set.
    std::uint64_t elements = 0;
    /// The data block of a fixed array, or the index block of an extensible one.
    std::optional<ArrayChild> root;

    /// Extensible arrays only.
    std::uint8_t maxBits = 0;
    std::uint8_t indexBlockElements = 0;
    std::uint8_t smallestDataBlock = 0;
    std::uint8_t smallestSuperBlock = 0;

    /// An extensible array's sizes of block, each tier twice the last.
    unsigned tiers() const { return 1 + maxBits - floorLog2(smallestDataBlock); }
    std::uint64_t pageElements() const { return std::uint64_t{1} << pageBits; }
    std::uint64_t pageBytes(std::uint64_t count) const { return cappedSum(cappedProduct(count, elementBytes), 4); }
    StructureRef blockRef(StructureKind kind, Address address, std::uint64_t first, std::uint64_t count) const
    {
        return {kind, address, {status.ref.context.owner, status.ref.address, count, first}};
    }
};

struct ArrayBlock {
    Status status;
    /// The elements that the block itself holds, from its first.
    Block elements;
    std::vector<ArrayChild> children;
    /// The addresses it has room for.
    std::uint64_t childSlots = 0;
};

ArrayHeader readArrayHeader(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);
ArrayBlock readArrayBlock(Reader& reader, const ArrayHeader& header, const StructureRef& ref,
                          Recorder* recorder = nullptr, const DescribeEntry& describe = {});

/// The kind of header above a block or header.
StructureKind arrayHeaderKindOf(StructureKind kind);

} // namespace h5loupe::format
