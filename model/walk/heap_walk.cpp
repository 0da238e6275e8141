#include "model/walk/heap_walk.h"

#include "model/walk/btree2_walk.h"

namespace h5loupe::walk
{
namespace
{

using format::HeapObjects;

void walkHeapBlocks(Walk& walk, HeapObjects& heap, WalkedHeap& walked)
{
    struct Pending {
        HeapObjects::Node* parent;
        std::size_t slot;
        Origin origin;
    };
    std::vector<Pending> next;
    const auto visit = [&](HeapObjects::Node& node, const Origin& from) {
        const Origin origin = walk.meet(node.block.status, from);
        if (node.block.status.ref.kind == StructureKind::FractalHeapDirectBlock && node.block.status.isReadable)
            walked.directBlocks.push_back(&node.block);
        for (std::size_t slot = 0; slot < node.block.children.size(); ++slot) {
            if (node.block.children[slot].address.isDefined())
                next.push_back({&node, slot, origin});
        }
    };
    if (HeapObjects::Node* root = heap.root())
        visit(*root, walked.origin);
    while (!next.empty()) {
        const std::vector<Pending> level = std::exchange(next, {});
        walk.reader().forEachInAddressOrder(
            level.size(),
            [&](std::size_t index) {
                const StructureRef& ref = level[index].parent->block.children[level[index].slot];
                return ByteRange{ref.address, ref.context.count};
            },
            [&](std::size_t index) {
                if (walk.mayFollow(level[index].origin))
                    visit(heap.child(*level[index].parent, level[index].slot), level[index].origin);
            });
    }
}

void walkHugeObjects(Walk& walk, const format::FractalHeapHeader& heap, const Origin& from)
{
    const Address owner = heap.status.ref.context.owner;
    const auto meetObjects = [&](const index::BTree2Index& tree, const index::Node& node, const Origin& origin) {
        tree.forEachRecord(node, [&](const index::Record& record) {
            const auto& huge = record.as<format::HugeObjectRecord>();
            Status status{huge.ref(owner, heap.status.ref.address), huge.stored.size, {}, true};
            if (!walk.reader().holds(huge.stored))
                status.fault = faultPastEnd(walk.reader(), status.ref, status.size);
            walk.meet(status, origin);
        });
    };
    walkBTree2(walk,
               {.header = {StructureKind::BTree2Header, heap.hugeObjectIndex, {owner}},
                .type = format::BTree2Type::IndirectHugeObjects,
                .visit = meetObjects},
               from);
}

} // namespace

std::pair<FreeSections, Origin> walkFreeSpace(Walk& walk, const StructureRef& header, const Origin& from)
{
    if (!header.address.isDefined() || !walk.mayFollow(from))
        return {{}, from};
    const format::FreeSpaceHeader manager = readFreeSpaceHeader(walk.reader(), header);
    const Origin origin = walk.meet(manager.status, from);
    if (!manager.list)
        return {{}, origin};
    format::FreeSpaceSections list = readFreeSpaceSections(walk.reader(), manager, *manager.list);
    return {std::move(list.sections), walk.meet(list.status, origin)};
}

std::pair<format::LocalHeapData, Origin> walkLocalHeap(Walk& walk, const StructureRef& header, const Origin& from)
{
    const format::LocalHeapHeader heap = readLocalHeapHeader(walk.reader(), header);
    const Origin origin = walk.meet(heap.status, from);
    if (!heap.status.isReadable || !walk.mayFollow(origin))
        return {{heap.status}, origin};
    format::LocalHeapData data = readLocalHeapData(walk.reader(), heap.data);
    const Origin dataOrigin = walk.meet(data.status, origin);
    return {std::move(data), dataOrigin};
}

WalkedHeap walkFractalHeap(Walk& walk, HeapObjects& heap, const Origin& from)
{
    const format::FractalHeapHeader& header = heap.header();
    WalkedHeap walked{walk.meet(header.status, from)};
    if (!header.status.isReadable || !walk.mayFollow(walked.origin))
        return walked;
    walkHeapBlocks(walk, heap, walked);
    walkHugeObjects(walk, header, walked.origin);
    const StructureRef manager{StructureKind::FreeSpaceHeader, header.freeSpace, {header.status.ref.context.owner}};
    walked.freeSections = walkFreeSpace(walk, manager, walked.origin).first;
    return walked;
}

void forEachStoredObject(const format::FractalHeapHeader& header, const format::FractalHeapBlock& block,
                         format::Widths widths, const FreeSections& freeSections,
                         const std::function<std::size_t(const format::Block&, std::uint64_t)>& decode)
{
    const std::uint64_t start = block.status.ref.context.position;
    const std::uint64_t size = block.content.bytes.size();
    for (std::uint64_t offset = header.directHeaderBytes(widths); offset < size;) {
        std::uint64_t step = 0;
        if (const auto free = freeSections.find(start + offset); free != freeSections.end())
            step = std::min(free->second, size);
        else if (block.content.bytes[offset] != 0)
            step = decode(block.content.part(offset, size), start + offset);
        offset += std::max<std::uint64_t>(step, 1);
    }
}

} // namespace h5loupe::walk
