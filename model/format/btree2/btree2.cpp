#include "model/format/btree2/btree2.h"

#include "model/base/text.h"
#include "model/format/core/checksum.h"
#include "model/format/core/limits.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

/// The signature, version, type and checksum.
constexpr std::uint64_t nodeOverhead = 10;

struct TreeInfo {
    BTree2Type type;
    BTree2Use use;
    std::string_view role;
};

constexpr std::array<TreeInfo, 12> treeTable{{
    {BTree2Type::Test, BTree2Use::Test, "test index"},
    {BTree2Type::IndirectHugeObjects, BTree2Use::HugeObjects, "huge object index"},
    {BTree2Type::IndirectFilteredHugeObjects, BTree2Use::HugeObjects, "filtered huge object index"},
    {BTree2Type::DirectHugeObjects, BTree2Use::HugeObjects, "huge object index"},
    {BTree2Type::DirectFilteredHugeObjects, BTree2Use::HugeObjects, "filtered huge object index"},
    {BTree2Type::LinkNames, BTree2Use::LinkNames, "link name index"},
    {BTree2Type::LinkOrder, BTree2Use::LinkOrder, "link creation order index"},
    {BTree2Type::SharedMessages, BTree2Use::SharedMessages, "shared message index"},
    {BTree2Type::AttributeNames, BTree2Use::AttributeNames, "attribute name index"},
    {BTree2Type::AttributeOrder, BTree2Use::AttributeOrder, "attribute creation order index"},
    {BTree2Type::Chunks, BTree2Use::Chunks, "chunk index"},
    {BTree2Type::FilteredChunks, BTree2Use::Chunks, "filtered chunk index"},
}};
static_assert(isIndexedBy(treeTable, &TreeInfo::type));

TreeInfo treeInfoOf(BTree2Type type)
{
    const auto row = static_cast<std::size_t>(type);
    return row < treeTable.size() ? treeTable[row] : TreeInfo{type, BTree2Use::Unknown, "unknown index"};
}

std::uint64_t pointerBytes(const BTree2Header& header, Widths widths, std::uint16_t depth)
{
    return widths.address + header.countWidth + header.nodeInfo[depth - 1].totalWidth;
}

std::uint64_t checksumOffset(const BTree2Header& header, Widths widths, std::uint16_t depth, std::uint64_t records)
{
    const std::uint64_t pointers = depth == 0 ? 0 : (records + 1) * pointerBytes(header, widths, depth);
    return BTree2Node::recordsStart + records * header.recordSize + pointers;
}

/// Leaves nodeInfo short where a node could hold no record.
void deriveNodeInfo(BTree2Header& header, Widths widths)
{
    for (std::uint16_t depth = 0; depth <= header.depth; ++depth) {
        const std::uint64_t pointer = depth == 0 ? 0 : pointerBytes(header, widths, depth);
        if (header.recordSize == 0 || header.nodeSize < nodeOverhead + 2 * pointer + header.recordSize)
            return;
        const std::uint64_t most = (header.nodeSize - nodeOverhead - pointer) / (header.recordSize + pointer);
        NodeInfo info{most, most * header.splitPercent / 100, most * header.mergePercent / 100, most};
        if (depth == 0) {
            header.countWidth = bytesToHold(most);
        } else {
            info.maxRecordsBeneath = cappedSum(cappedProduct(most + 1, header.nodeInfo.back().maxRecordsBeneath), most);
            info.totalWidth = bytesToHold(info.maxRecordsBeneath);
        }
        header.nodeInfo.push_back(info);
    }
}

std::uint8_t decodeTreeType(Cursor& cursor, FieldName name)
{
    const std::uint8_t type = cursor.u8(name, "The class of the tree, which sets what its records hold.");
    cursor.explain([&] { return roleOf(static_cast<BTree2Type>(type)); });
    return type;
}

void decodeChildren(Cursor& cursor, const BTree2Header& header, BTree2Node& node)
{
    const auto childDepth = static_cast<std::uint16_t>(node.status.ref.context.depth - 1);
    for (std::size_t index = 0; index <= node.count && cursor.ok(); ++index) {
        const auto group =
            cursor.group("child", "The node with the records that sort before the one of this number.", index);
        NodePointer child{cursor.address("addr", "Where the child lies.")};
        if (cursor.isRecording()) {
            // The link needs the record count, which follows the address.
            const Bytes count = cursor.rest().first(std::min<std::size_t>(header.countWidth, cursor.remaining()));
            cursor.link(header.nodeRef({child.address, littleEndian(count)}, childDepth), true);
        }
        child.records = cursor.number(header.countWidth, cMember("node_nrec"), "The records in the child itself.");
        child.allRecords = childDepth == 0 ? child.records
                                           : cursor.number(header.nodeInfo[childDepth].totalWidth, cMember("all_nrec"),
                                                           "The records in the child and all nodes beneath it.");
        if (child.records > header.nodeInfo[childDepth].maxRecords) {
            cursor.flag(FaultCode::BTreeInvariant,
                        fmt::format("it gives child {} {}, and such a node has room for {}", index,
                                    countOf(child.records, "record"), header.nodeInfo[childDepth].maxRecords));
        }
        cursor.summarise([&] { return countOf(child.allRecords, "record"); });
        if (cursor.ok())
            node.children.push_back(child);
    }
}

} // namespace

BTree2Use useOf(BTree2Type type)
{
    return treeInfoOf(type).use;
}

std::string_view roleOf(BTree2Type type)
{
    return treeInfoOf(type).role;
}

StructureRef BTree2Header::nodeRef(const NodePointer& pointer, std::uint16_t nodeDepth) const
{
    return {nodeDepth == 0 ? StructureKind::BTree2Leaf : StructureKind::BTree2Internal,
            pointer.address,
            {.owner = status.ref.context.owner,
             .header = status.ref.address,
             .count = pointer.records,
             .depth = nodeDepth}};
}

BTree2Header readBTree2Header(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    const Widths widths = reader.widths();
    BTree2Header header{{ref}};
    const Block block =
        load(reader, header.status, Framing::endingInChecksum(22U + widths.address + widths.length), recorder);
    Cursor cursor(block, header.status, widths, recorder);
    cursor.signature();
    cursor.version(0, 0);
    header.type = static_cast<BTree2Type>(decodeTreeType(cursor, "cls"));
    if (useOf(header.type) == BTree2Use::Unknown)
        cursor.flag(FaultCode::Unsupported, fmt::format("its type is {}", static_cast<unsigned>(header.type)));
    header.nodeSize = cursor.u32(cMember("node_size"), "The bytes that every node takes, however full it is.");
    header.recordSize = cursor.u16(cMember("rrec_size"), "The bytes that one record takes on disk.");
    header.depth = cursor.u16("depth", "The levels of nodes beneath the root; 0 when the root is a leaf.");
    if (header.depth > limits::treeDepth)
        cursor.flag(FaultCode::Limit,
                    fmt::format("its depth is {}, and the limit is {}", header.depth, limits::treeDepth));
    header.splitPercent = cursor.u8(cMember("split_percent"), "How full a node gets before it is split.");
    header.mergePercent =
        cursor.u8(cMember("merge_percent"), "How empty a node gets before it is merged with a neighbour.");
    {
        const auto group = cursor.group("root", "The pointer to the node at the top of the tree.");
        header.root.address = cursor.address("addr", "Where the root node lies; undefined in an empty tree.");
        header.root.records = cursor.u16(cMember("node_nrec"), "The records in the root node itself.");
        header.root.allRecords = cursor.length(cMember("all_nrec"), "The records in the whole tree.");
        cursor.summarise([&] { return countOf(header.root.allRecords, "record"); });
        if (recorder && cursor.ok() && header.root.address.isDefined()) {
            Field& addressField = recorder->currentGroup().children.front();
            addressField.link = header.rootRef();
            addressField.linkIsChild = true;
        }
    }
    cursor.checksum();

    Status& status = header.status;
    status.isReadable &= cursor.ok() && header.depth <= limits::treeDepth;
    if (!status.isReadable)
        return header;
    deriveNodeInfo(header, widths);
    if (header.nodeInfo.size() <= header.depth) {
        status.isReadable = false;
        status.fail(FaultCode::BTreeInvariant, fmt::format("a node of {} has no room for a record of {}",
                                                           countOf(header.nodeSize, "byte"), header.recordSize));
    } else if (header.root.records > header.nodeInfo.back().maxRecords) {
        status.fail(FaultCode::BTreeInvariant,
                    fmt::format("it gives the root {}, and the root has room for {}",
                                countOf(header.root.records, "record"), header.nodeInfo.back().maxRecords));
    } else if (!header.root.address.isDefined() && header.root.allRecords > 0) {
        status.fail(FaultCode::BTreeInvariant,
                    fmt::format("it counts {}, but has no root", countOf(header.root.allRecords, "record")));
    }
    return header;
}

BTree2Node readBTree2Node(Reader& reader, const BTree2Header& header, const StructureRef& ref, Recorder* recorder,
                          const DescribeEntry& describe)
{
    BTree2Node node{.status = {ref}, .recordSize = header.recordSize};
    const std::uint16_t depth = ref.context.depth;
    if (!header.status.isReadable || depth >= header.nodeInfo.size()) {
        node.status.fail(FaultCode::BTreeInvariant, "it cannot be read without its tree's header");
        return node;
    }
    const std::uint64_t count = std::min(ref.context.count, header.nodeInfo[depth].maxRecords);
    node.block =
        load(reader, node.status, {header.nodeSize, checksumOffset(header, reader.widths(), depth, count)}, recorder);
    Cursor cursor(node.block, node.status, reader.widths(), recorder);
    cursor.signature();
    cursor.version(0, 0);
    if (const std::uint8_t type = decodeTreeType(cursor, "type"); static_cast<BTree2Type>(type) != header.type) {
        cursor.flag(FaultCode::BTreeInvariant,
                    fmt::format("its type is {}, and its header's is {}", type, static_cast<unsigned>(header.type)));
    }
    node.status.isReadable &= cursor.ok();
    if (!node.status.isReadable)
        return node;

    node.count = std::min(count, cursor.remaining() / header.recordSize);
    for (std::size_t index = 0; recorder && index < node.count; ++index) {
        const auto group = cursor.group("record", "One entry of the index.", index);
        Cursor record = cursor.part(header.recordSize, "record");
        describe(record, index);
    }
    cursor.take((count - (recorder ? node.count : 0)) * header.recordSize, "records");
    if (depth > 0)
        decodeChildren(cursor, header, node);
    cursor.checksum();
    cursor.unused();
    return node;
}

std::optional<std::uint64_t> countByChecksum(const BTree2Header& header, Bytes node, std::uint16_t depth, Widths widths)
{
    // The search is quadratic.
    node = node.first(std::min<std::size_t>(node.size(), 8192));
    for (std::uint64_t count = 0;; ++count) {
        const std::uint64_t offset = checksumOffset(header, widths, depth, count);
        if (offset + 4 > node.size())
            return std::nullopt;
        if (lookup3(node.first(offset)) == littleEndian(node.subspan(offset, 4)))
            return count;
    }
}

} // namespace h5loupe::format
