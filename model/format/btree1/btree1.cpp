#include "model/format/btree1/btree1.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

void recordKey(Cursor& cursor, const BTree1Kind& kind, std::size_t index)
{
    const auto group = cursor.group("key",
                                    kind.rank ? "The first chunk of the child that follows."
                                              : "The last name of the child that comes before.",
                                    index);
    std::string text;
    if (kind.rank) {
        Dimensions offset;
        decodeChunkKey(cursor, *kind.rank, offset);
        text = coordinatesText(offset);
    } else {
        const std::uint64_t offset = cursor.length("name_offset", "Where the name lies in the group's heap.");
        text = kind.names ? fmt::format("\"{}\"", printable(kind.names->textAt(offset).value_or(""))) : "";
    }
    cursor.summarise([&] { return text; });
}

void recordEntries(Cursor& cursor, const BTree1Node& node, const BTree1Kind& kind)
{
    for (std::size_t index = 0; index < node.count; ++index) {
        recordKey(cursor, kind, index);
        const StructureRef child = node.childRef(index);
        const bool isChunk = child.kind == StructureKind::Chunk;
        cursor.address("child",
                       isChunk ? "Where the chunk lies." : "The node that lies between the keys on each side.");
        cursor.recorder()->last().id = isChunk ? "chunk" : "child";
        cursor.recorder()->last().name = fmt::format("{} {}", isChunk ? "chunk" : "child", index);
        cursor.link(child, !isChunk);
    }
    recordKey(cursor, kind, node.count);
    cursor.unused();
}

} // namespace

std::uint64_t BTree1Kind::capacity(const File& file) const
{
    return std::uint64_t{2} * (rank ? file.superblock().chunkInternalK : file.superblock().groupInternalK);
}

std::uint64_t BTree1Kind::nodeBytes(const File& file) const
{
    const Widths widths = file.widths();
    return 8 + 2U * widths.address + capacity(file) * (widths.address + keyBytes(widths)) + keyBytes(widths);
}

bool BTree1Node::hasAddressPastCount() const
{
    return keyOffset(count + 1) <= block.bytes.size() && child(count) != Address{0};
}

StructureRef BTree1Node::childRef(std::size_t index) const
{
    const StructureContext& own = status.ref.context;
    if (level > 0)
        return {StructureKind::BTree1Node, child(index), {own.owner, own.header}};
    if (own.header.isDefined())
        return {StructureKind::SymbolTableNode, child(index), {own.owner, own.header}};
    return {StructureKind::Chunk, child(index), {.owner = own.owner, .count = littleEndian(key(index).first(4))}};
}

BTree1Node readBTree1Node(Reader& reader, const StructureRef& ref, const BTree1Kind& kind, Recorder* recorder)
{
    BTree1Node node{.status = {ref}, .widths = reader.widths(), .keyBytes = kind.keyBytes(reader.widths())};
    node.block = load(reader, node.status, {kind.nodeBytes(reader.file())}, recorder);
    Cursor cursor(node.block, node.status, node.widths, recorder);
    cursor.signature();
    const std::uint8_t type = cursor.choice("node_type", "What the tree indexes.", {"group", "chunks"});
    if (const unsigned expected = kind.rank ? 1 : 0; type != expected)
        cursor.flag(FaultCode::BTreeInvariant,
                    fmt::format("its node type is {}, and its tree's is {}", type, expected));
    node.level = cursor.u8("level", "The height above the leaves, which are at 0.");
    if (node.level > limits::treeDepth)
        cursor.flag(FaultCode::Limit,
                    fmt::format("its level is {}, and the limit is {}", node.level, limits::treeDepth));
    const std::uint64_t claimed = cursor.u16("entries_used", "The number of children.");
    const std::uint64_t capacity = kind.capacity(reader.file());
    if (claimed > capacity)
        cursor.flag(FaultCode::BTreeInvariant,
                    fmt::format("it claims {} children, and has room for {}", claimed, capacity));
    node.left = cursor.address("left_sibling", "The node before this one on its level.");
    cursor.link({ref.kind, node.left, ref.context});
    node.right = cursor.address("right_sibling", "The node after this one on its level.");
    cursor.link({ref.kind, node.right, ref.context});

    node.status.isReadable &= cursor.ok() && cursor.remaining() >= node.keyBytes;
    if (!node.status.isReadable)
        return node;
    node.count = std::min(claimed, (cursor.remaining() - node.keyBytes) / (node.keyBytes + node.widths.address));
    if (recorder)
        recordEntries(cursor, node, kind);
    return node;
}

} // namespace h5loupe::format
