#include "model/format/file/cache_image.h"
#include "model/format/file/superblock_decoder.h"
#include "model/walk/btree2_walk.h"
#include "model/walk/heap_walk.h"
#include "model/walk/object_walk.h"

namespace h5loupe::walk
{
namespace
{

void walkSharedMessages(Walk& walk, const Origin& from)
{
    const format::SharedMessageTable table = readSharedMessageTable(walk.reader());
    const Origin origin = walk.meet(table.status, from);
    for (const format::SharedMessageIndex& index : table.indexes) {
        if (index.index.kind == StructureKind::BTree2Header)
            walkBTree2(walk, {index.index, format::BTree2Type::SharedMessages}, origin);
        else if (index.index.address.isDefined())
            walk.meet(format::readSharedMessageList(walk.reader(), index.index), origin);
        if (index.heap.isDefined() && walk.mayFollow(origin)) {
            format::HeapObjects heap(walk.reader(), {StructureKind::FractalHeapHeader, index.heap});
            walkFractalHeap(walk, heap, origin);
        }
    }
}

} // namespace

format::FileMessages walkFileStructures(Walk& walk)
{
    const File& file = walk.file();
    const format::Superblock& superblock = file.superblock();
    const Origin origin = walk.meet(superblock.status, {});
    if (superblock.driverInfo.isDefined())
        walk.meet(readDriverInfo(walk.reader(), superblock.driverInfo).status, origin);
    if (!superblock.extension.isDefined())
        return {};

    ObjectWalk extension(walk);
    format::FileMessages messages = extension.open({StructureKind::ObjectHeader, superblock.extension}, origin).file;
    if (file.sharedMessageTable().isDefined())
        walkSharedMessages(walk, extension.originOf(format::MessageType::SharedMessageTable));
    if (messages.cacheImage.start.isDefined()) {
        walk.meet(readCacheImage(walk.reader(), format::cacheImageRef(messages.cacheImage)).status,
                  extension.originOf(format::MessageType::CacheImage));
    }
    // A writer brings the free lists up to date only when it closes the file.
    if (superblock.isOpenForWriting())
        return messages;
    for (const Address manager : messages.freeSpaceManagers) {
        const auto [sections, listOrigin] = walkFreeSpace(walk, {StructureKind::FreeSpaceHeader, manager},
                                                          extension.originOf(format::MessageType::FileSpaceInfo));
        for (const auto& [address, size] : sections)
            walk.claim({StructureKind::FreeSpace, {address}, {.count = size}}, size, listOrigin);
    }
    return messages;
}

} // namespace h5loupe::walk
