#include "model/base/text.h"
#include "model/browse/inspectors.h"
#include "model/walk/heap_walk.h"

namespace h5loupe::browse
{
namespace
{

using format::Cursor;

/// A heap does not say what its objects are; its owner does.
class HeapContents
{
public:
    HeapContents(format::Reader& reader, const StructureRef& ref) : m_shared(reader)
    {
        if (ref.context.owner.isDefined())
            readObject(m_shared, objectHeaderRef(ref.context.owner), m_owner);
        m_heap = ref.kind == StructureKind::FractalHeapHeader ? ref.address : ref.context.header;
        // A huge object's record does not name its heap, and an object with both kinds has only huge attributes.
        if (!m_heap.isDefined())
            m_heap = m_owner.denseAttributes.heap.isDefined() ? m_owner.denseAttributes.heap : m_owner.denseLinks.heap;
    }

    StructureRef headerRef(Address owner) const { return {StructureKind::FractalHeapHeader, m_heap, {owner}}; }
    bool holdsLinks() const { return m_heap.isDefined() && m_heap == m_owner.denseLinks.heap; }
    bool holdsAttributes() const { return m_heap.isDefined() && m_heap == m_owner.denseAttributes.heap; }

    /// Records the object that the bytes start with, and returns its size; 0 if they start none.
    std::size_t record(const format::Block& bytes, const StructureRef& holder, format::Recorder& recorder)
    {
        format::Status status{holder};
        Cursor trial(bytes, status, m_shared.reader().widths());
        if ((!holdsLinks() && !holdsAttributes()) || decode(trial).empty() || status.fault)
            return 0;
        Cursor cursor(bytes, status, m_shared.reader().widths(), &recorder);
        const auto group =
            cursor.group(infoOf(holdsLinks() ? format::MessageType::Link : format::MessageType::Attribute).name,
                         "One object of the heap.");
        decode(cursor);
        return cursor.position();
    }

private:
    std::string_view decode(Cursor& cursor)
    {
        return holdsLinks() ? decodeLink(cursor).name : decodeAttribute(cursor, {m_shared, m_owner.namedTypes}).name;
    }

    format::SharedMessages m_shared;
    format::ObjectContent m_owner;
    Address m_heap;
};

} // namespace

format::Status inspectHeapPart(format::Reader& reader, const StructureRef& ref, format::Recorder& recorder,
                               std::string& role)
{
    HeapContents contents(reader, ref);
    role = contents.holdsLinks() ? "link heap" : contents.holdsAttributes() ? "attribute heap" : "";
    if (ref.kind == StructureKind::FractalHeapHeader)
        return readFractalHeapHeader(reader, ref, &recorder).status;

    const format::FractalHeapHeader header = readFractalHeapHeader(reader, contents.headerRef(ref.context.owner));
    if (ref.kind == StructureKind::HugeObject && !header.status.isReadable) {
        recorder.bytes = {ref.address, ref.context.count};
        recorder.add(
            format::makeField("object", countOf(ref.context.count, "byte"), "One object of a heap.", recorder.bytes));
        return {ref, ref.context.count};
    }
    const format::FractalHeapBlock block = readFractalHeapBlock(reader, header, ref, &recorder);
    if (block.content.bytes.empty() || !block.status.isReadable)
        return block.status;
    bool hasObjects = false;
    if (ref.kind == StructureKind::HugeObject) {
        hasObjects = contents.record(block.content, ref, recorder) > 0;
    } else {
        walk::Walk walk(reader.file(), {});
        const walk::FreeSections free =
            walk::walkFreeSpace(walk, {StructureKind::FreeSpaceHeader, header.freeSpace}, {}).first;
        walk::forEachStoredObject(header, block, reader.widths(), free, [&](const format::Block& bytes, std::uint64_t) {
            const std::size_t size = contents.record(bytes, ref, recorder);
            hasObjects |= size > 0;
            return size;
        });
    }
    if (!hasObjects) {
        const format::Block rest = block.content.part(
            ref.kind == StructureKind::HugeObject ? 0 : header.directHeaderBytes(reader.widths()), format::allOnes);
        format::Status ignored;
        Cursor(rest, ignored, reader.widths(), &recorder)
            .bytes(rest.bytes.size(), "objects", "Only the heap IDs that point here tell them apart.");
    }
    return block.status;
}

} // namespace h5loupe::browse
