#include "model/browse/inspection.h"

#include "model/base/text.h"
#include "model/browse/inspectors.h"
#include "model/format/file/cache_image.h"
#include "model/format/file/superblock_decoder.h"
#include "model/format/heap/free_space.h"
#include "model/format/heap/global_heap.h"
#include "model/format/message/virtual_mappings.h"
#include "model/index/open_index.h"

namespace h5loupe::browse
{
namespace
{

using format::Cursor;
using format::Reader;
using format::Recorder;
using format::Status;

format::ObjectContent ownerOf(format::SharedMessages& shared, const StructureRef& ref)
{
    return ref.context.owner.isDefined() ? readObject(shared, objectHeaderRef(ref.context.owner))
                                         : format::ObjectContent();
}

Status inspectIndexNode(Reader& reader, const StructureRef& ref, Recorder& recorder, std::string& role)
{
    const index::OpenIndex index(reader, ref);
    role = index->role();
    if (ref.kind == StructureKind::BTree2Header)
        return inspectBTree2Header(dynamic_cast<index::BTree2Index&>(*index), recorder);
    index::Node node;
    index->read(ref, node, &recorder);
    return node.status();
}

Status inspectGlobalHeap(format::SharedMessages& shared, const StructureRef& ref, Recorder& recorder)
{
    const format::ObjectContent owner = ownerOf(shared, ref);
    const bool holdsMappings =
        owner.layout && owner.layout->layoutClass == LayoutClass::Virtual && owner.layout->address == ref.address;
    return checkGlobalHeap(shared.reader(), ref, &recorder, [&](Cursor& object, std::uint32_t index) {
        const auto isText = [](std::uint8_t byte) { return byte >= ' ' || byte == '\n' || byte == '\t'; };
        if (holdsMappings && index == owner.layout->heapIndex)
            decodeVirtualMappings(object);
        else if (object.remaining() > 0 && object.remaining() <= 4096 && std::ranges::all_of(object.rest(), isText))
            object.text(object.remaining(), "data", "The value's bytes, which read as text.");
    });
}

/// Values, free space and unaccounted space have no fields but their place.
Status inspectPlainBytes(format::SharedMessages& shared, const StructureRef& ref, Recorder& recorder)
{
    Status status{ref, ref.context.count};
    if (ref.kind == StructureKind::ContiguousData && status.size == 0)
        status.size = ownerOf(shared, ref).contiguousBytes();
    recorder.bytes = {ref.address, status.size};
    if (!shared.reader().holds(recorder.bytes))
        status.fault = faultPastEnd(shared.reader(), ref, status.size);
    recorder.add(format::makeField("address", toText(ref.address), "Where the bytes start.")).address = ref.address;
    recorder.add(format::makeField("size", std::to_string(status.size), "The number of bytes."));
    recorder.add(format::makeField(
        "bytes", format::toHex(shared.reader().read({ref.address, std::min<std::uint64_t>(status.size, 64)}).bytes),
        infoOf(ref.kind).explanation, recorder.bytes));
    return status;
}

Status decodeStructure(Reader& reader, const StructureRef& ref, Recorder& recorder, std::string& role)
{
    if (index::formOf(ref.kind))
        return inspectIndexNode(reader, ref, recorder, role);
    format::SharedMessages shared(reader);
    switch (ref.kind) {
    case StructureKind::Superblock: {
        Status status = readSuperblock(reader, &recorder).status;
        return status.fault ? status : reader.file().superblock().status;
    }
    case StructureKind::DriverInfo:
        return readDriverInfo(reader, ref.address, &recorder).status;
    case StructureKind::CacheImage:
        return readCacheImage(reader, ref, &recorder).status;
    case StructureKind::ObjectHeader:
    case StructureKind::ObjectHeaderContinuation: {
        if (ref.address == reader.file().superblock().extension)
            role = "superblock extension";
        format::ObjectContent object;
        readObject(shared, ref, object, &recorder);
        return object.header.status();
    }
    case StructureKind::LocalHeap:
        role = "name heap";
        return readLocalHeapHeader(reader, ref, &recorder).status;
    case StructureKind::LocalHeapData:
        role = "name heap";
        return readLocalHeapData(reader, ref, &recorder).status;
    case StructureKind::FractalHeapHeader:
    case StructureKind::FractalHeapIndirectBlock:
    case StructureKind::FractalHeapDirectBlock:
    case StructureKind::HugeObject:
        return inspectHeapPart(reader, ref, recorder, role);
    case StructureKind::FreeSpaceHeader:
        return readFreeSpaceHeader(reader, ref, &recorder).status;
    case StructureKind::FreeSpaceSections:
        return readFreeSpaceSections(reader,
                                     readFreeSpaceHeader(reader, {StructureKind::FreeSpaceHeader, ref.context.header}),
                                     ref, &recorder)
            .status;
    case StructureKind::SharedMessageTable:
        return readSharedMessageTable(reader, &recorder).status;
    case StructureKind::SharedMessageList:
        return readSharedMessageList(reader, ref, &recorder);
    case StructureKind::GlobalHeap:
        return inspectGlobalHeap(shared, ref, recorder);
    default:
        return inspectPlainBytes(shared, ref, recorder);
    }
}

} // namespace

Inspection inspect(const File& file, const StructureRef& ref)
{
    Reader reader(file);
    Recorder recorder;
    recorder.bytes = {ref.address, 0};
    Inspection inspection{ref, std::string(infoOf(ref.kind).name)};
    const Status status = decodeStructure(reader, ref, recorder, inspection.role);
    inspection.bytes = recorder.bytes;
    if (recorder.checksum)
        inspection.checksum =
            recorder.checksum->stored == recorder.checksum->computed ? ChecksumState::Matches : ChecksumState::Differs;
    if (status.fault && status.fault->code != format::FaultCode::ChangedWhileReading)
        inspection.fault = status.fault;
    inspection.fields = recorder.takeFields(ref.kind);
    return inspection;
}

} // namespace h5loupe::browse
