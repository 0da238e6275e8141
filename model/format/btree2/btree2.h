#pragma once

#include "model/format/core/load.h"

namespace h5loupe::format
{

enum class BTree2Type : std::uint8_t {
    Test = 0,
    IndirectHugeObjects = 1,
    IndirectFilteredHugeObjects = 2,
    DirectHugeObjects = 3,
    DirectFilteredHugeObjects = 4,
    LinkNames = 5,
    LinkOrder = 6,
    SharedMessages = 7,
    AttributeNames = 8,
    AttributeOrder = 9,
    Chunks = 10,
    FilteredChunks = 11,
};

/// What a tree is for, whichever of its types says so.
enum class BTree2Use : std::uint8_t {
    Test,
    HugeObjects,
    LinkNames,
    LinkOrder,
    SharedMessages,
    AttributeNames,
    AttributeOrder,
    Chunks,
    Unknown
};

BTree2Use useOf(BTree2Type type);

/// "link name index", "chunk index".
std::string_view roleOf(BTree2Type type);

/// libhdf5's H5B2_node_ptr_t.
struct NodePointer {
    Address address;
    std::uint64_t records = 0;
    /// With those of all nodes beneath.
    std::uint64_t allRecords = 0;
};

/// libhdf5's H5B2_node_info_t: what a node at one depth can hold.
struct NodeInfo {
    std::uint64_t maxRecords = 0;
    std::uint64_t splitRecords = 0;
    std::uint64_t mergeRecords = 0;
    std::uint64_t maxRecordsBeneath = 0;
    /// The width of a pointer's total count, for a pointer to such a node; 0 for leaves.
    unsigned totalWidth = 0;
};

/// Specification III.A.2.
struct BTree2Header {
    Status status;
    BTree2Type type = BTree2Type::Test;
    std::uint32_t nodeSize = 0;
    std::uint16_t recordSize = 0;
    std::uint16_t depth = 0;
    std::uint8_t splitPercent = 0;
    std::uint8_t mergePercent = 0;
    NodePointer root;
    /// The width of a pointer's own count: max_nrec_size.
    unsigned countWidth = 0;
    /// Leaves first; one for each depth if the header is readable.
    std::vector<NodeInfo> nodeInfo;

    StructureRef nodeRef(const NodePointer& pointer, std::uint16_t nodeDepth) const;
    StructureRef rootRef() const { return nodeRef(root, depth); }
};

BTree2Header readBTree2Header(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

struct BTree2Node {
    Status status;
    Block block;
    /// Those records that lie whole within the bytes.
    std::size_t count = 0;
    std::size_t recordSize = 0;
    /// One more than the records; none in a leaf.
    std::vector<NodePointer> children;

    static constexpr std::size_t recordsStart = 6;
    Bytes record(std::size_t index) const { return block.bytes.subspan(recordsStart + index * recordSize, recordSize); }
    ByteRange rangeOf(std::size_t index) const
    {
        return {block.location + (recordsStart + index * recordSize), recordSize};
    }
};

/// Makes the fields of one record or array element, which take more than its node to understand.
using DescribeEntry = std::function<void(Cursor& entry, std::uint64_t index)>;

BTree2Node readBTree2Node(Reader& reader, const BTree2Header& header, const StructureRef& ref,
                          Recorder* recorder = nullptr, const DescribeEntry& describe = {});

/// The record count under which a node's checksum holds, if there is one.
std::optional<std::uint64_t> countByChecksum(const BTree2Header& header, Bytes node, std::uint16_t depth,
                                             Widths widths);

} // namespace h5loupe::format
