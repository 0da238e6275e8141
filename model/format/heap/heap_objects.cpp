#include "model/format/heap/heap_objects.h"

namespace h5loupe::format
{
namespace
{

enum class HeapIdType : std::uint8_t { Managed = 0, Huge = 1, Tiny = 2 };

const Status* obstacleIn(const Status& status)
{
    return status.isDamaged() || !status.isReadable ? &status : nullptr;
}

} // namespace

HeapObjects::HeapObjects(Reader& reader, const StructureRef& header)
    : m_reader(reader), m_header(readFractalHeapHeader(reader, header))
{
    count(m_header.status);
}

void HeapObjects::count(const Status& status)
{
    ++m_loads;
    m_bytesLoaded += status.size;
}

std::unique_ptr<HeapObjects::Node> HeapObjects::loadNode(const StructureRef& ref, const Status* obstacle)
{
    auto node = std::make_unique<Node>(Node{readFractalHeapBlock(m_reader, m_header, ref)});
    node->obstacle = obstacle ? obstacle : obstacleIn(node->block.status);
    node->children.resize(node->block.children.size());
    count(node->block.status);
    return node;
}

HeapObjects::Node* HeapObjects::root()
{
    if (!m_root && m_header.status.isReadable && m_header.root)
        m_root = loadNode(*m_header.root, obstacleIn(m_header.status));
    return m_root.get();
}

HeapObjects::Node& HeapObjects::child(Node& parent, std::size_t slot)
{
    if (!parent.children[slot])
        parent.children[slot] = loadNode(parent.block.children[slot], parent.obstacle);
    return *parent.children[slot];
}

HeapObject HeapObjects::find(Bytes id)
{
    const HeapObject nothing{.holder = &m_header.status, .obstacle = obstacleIn(m_header.status)};
    if (!m_header.status.isReadable || id.size() < 2 || id[0] >> 6 != 0)
        return nothing;
    const Bytes rest = id.subspan(1);
    switch (static_cast<HeapIdType>(id[0] >> 4)) {
    case HeapIdType::Managed: {
        const std::size_t offsetBytes = m_header.offsetBytes();
        const std::size_t lengthBytes = m_header.lengthBytes();
        if (offsetBytes + lengthBytes > rest.size() || !root())
            return nothing;
        const std::uint64_t offset = littleEndian(rest.first(offsetBytes));
        const std::uint64_t length = littleEndian(rest.subspan(offsetBytes, lengthBytes));
        // The bounds in a damaged header should not hide objects that are there.
        if (!nothing.obstacle && (offset > m_header.managedBytes || length > m_header.largestManagedObject))
            return nothing;
        return findManaged(offset, length);
    }
    case HeapIdType::Huge:
        // libhdf5 takes the form of such an ID from the header's length.
        return id.size() == m_header.idBytes || nothing.obstacle ? findHuge(rest) : nothing;
    case HeapIdType::Tiny: {
        const bool isExtended = m_header.idBytes > 18;
        const std::size_t length = 1 + (isExtended ? (id[0] & 0xfU) << 8 | id[1] : id[0] & 0xfU);
        const Bytes content = rest.subspan(isExtended ? 1 : 0);
        return length <= content.size() ? HeapObject{content.first(length)} : nothing;
    }
    }
    return nothing;
}

HeapObjects::Node& HeapObjects::descendTo(std::uint64_t offset)
{
    Node* node = root();
    while (node->block.status.ref.kind == StructureKind::FractalHeapIndirectBlock) {
        const std::uint64_t within = offset - node->block.status.ref.context.position;
        const unsigned row = m_header.rowOf(within);
        const std::uint64_t slot = std::uint64_t{row} * m_header.width +
                                   ((within - m_header.rowOffset(row)) >> floorLog2(m_header.rowBlockBytes(row)));
        if (slot >= node->children.size() || (!node->children[slot] && !node->block.children[slot].address.isDefined()))
            break;
        node = &child(*node, slot);
    }
    return *node;
}

const HeapObjects::Node& HeapObjects::nodeAt(std::uint64_t offset)
{
    const std::uint64_t unit = offset >> floorLog2(m_header.startingBlockBytes);
    if (unit < m_nodeOfUnit.size() && m_nodeOfUnit[unit])
        return *m_nodeOfUnit[unit];
    const Node& node = descendTo(offset);
    // The table stays smaller than the blocks, whatever offset an ID claims.
    if (m_loads > 2 && unit < m_bytesLoaded / 64) {
        m_nodeOfUnit.resize(std::max<std::size_t>(m_nodeOfUnit.size(), unit + 1));
        m_nodeOfUnit[unit] = &node;
    }
    return node;
}

HeapObject HeapObjects::findManaged(std::uint64_t offset, std::uint64_t length)
{
    const Node* node = &nodeAt(offset);
    if (node->block.status.ref.kind == StructureKind::FractalHeapIndirectBlock)
        return {.holder = &node->block.status, .obstacle = node->obstacle};
    const Block& content = node->block.content;
    const std::uint64_t within = offset - node->block.status.ref.context.position;
    const bool fits = node->block.status.isReadable && within >= m_header.directHeaderBytes(m_reader.widths()) &&
                      cappedSum(within, length) <= content.bytes.size();
    return {fits ? content.bytes.subspan(within, length) : Bytes(), content.location + within, &node->block.status,
            node->obstacle, offset};
}

HeapObject HeapObjects::findHuge(Bytes key)
{
    // An ID with room for the object's address and size holds them; a shorter one holds a number to look up.
    const Widths widths = m_reader.widths();
    const std::size_t directBytes = widths.address + widths.length + (m_header.filters ? 4U + widths.length : 0);
    std::optional<HugeObjectRecord> record;
    m_hugeIndexObstacle.reset();
    if (key.size() >= directBytes) {
        Status ignored;
        Cursor cursor(key, {}, ignored, widths);
        record = decodeHugeObjectRecord(cursor, m_header.filters ? BTree2Type::DirectFilteredHugeObjects
                                                                 : BTree2Type::DirectHugeObjects);
    } else {
        record = findHugeRecord(littleEndian(key.first(std::min<std::size_t>(key.size(), 8))));
    }
    const Status* obstacle = obstacleIn(m_header.status);
    if (!obstacle && m_hugeIndexObstacle)
        obstacle = &*m_hugeIndexObstacle;
    if (!record)
        return {.holder = &m_header.status, .obstacle = obstacle};
    m_lastHuge = loadNode(record->ref(m_header.status.ref.context.owner, m_header.status.ref.address), obstacle);
    const FractalHeapBlock& block = m_lastHuge->block;
    return {block.content.bytes, block.content.location, &block.status, m_lastHuge->obstacle};
}

std::optional<HugeObjectRecord> HeapObjects::findHugeRecord(std::uint64_t id)
{
    const auto pass = [&](const Status& status) {
        count(status);
        if (!m_hugeIndexObstacle && obstacleIn(status))
            m_hugeIndexObstacle = status;
        return status.isReadable;
    };
    if (!m_header.hugeObjectIndex.isDefined())
        return std::nullopt;
    const BTree2Header tree = readBTree2Header(
        m_reader, {StructureKind::BTree2Header, m_header.hugeObjectIndex, m_header.status.ref.context});
    if (!pass(tree.status) || !numbersHugeObjects(tree.type))
        return std::nullopt;
    for (StructureRef ref = tree.rootRef(); ref.address.isDefined();) {
        BTree2Node node = readBTree2Node(m_reader, tree, ref);
        pass(node.status);
        std::size_t index = 0;
        for (; index < node.count; ++index) {
            Cursor cursor(node.record(index), {}, node.status, m_reader.widths());
            const HugeObjectRecord record = decodeHugeObjectRecord(cursor, tree.type);
            if (record.id == id)
                return record;
            if (record.id > id)
                break;
        }
        if (index >= node.children.size())
            break;
        ref = tree.nodeRef(node.children[index], static_cast<std::uint16_t>(ref.context.depth - 1));
    }
    return std::nullopt;
}

} // namespace h5loupe::format
