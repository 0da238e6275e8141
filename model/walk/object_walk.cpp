#include "model/walk/object_walk.h"

#include "model/walk/heap_walk.h"

#include <fmt/format.h>

#include <set>

namespace h5loupe::walk
{

using format::MessageType;

const format::ObjectContent& ObjectWalk::open(const StructureRef& header, const Origin& from)
{
    m_reader.read(header);
    auto& chunks = m_object.header.chunks;
    // Where a checksum vouches for it, an unknown message may describe a later kind of object.
    const bool isWhole = std::ranges::none_of(chunks, [this](const auto& chunk) {
        return m_object.header.version == 1 ? chunk.status.isDamaged() : chunk.status.fault.has_value();
    });
    if (isWhole && header.context.owner.isDefined() && kindOf(m_object) == ObjectKind::Unknown)
        chunks.front().status.fail(FaultCode::OutOfRange, "it describes no group, dataset or datatype");
    else if (isWhole && header.address == m_walk.file().superblock().root && kindOf(m_object) != ObjectKind::Group)
        chunks.front().status.fail(FaultCode::OutOfRange, "the superblock names it as the root, and it is no group");

    m_origins.clear();
    m_origins.reserve(chunks.size());
    for (const format::HeaderChunk& chunk : chunks)
        m_origins.emplace_back(
            MadeInPlace{[&] { return m_walk.meet(chunk.status, &chunk == chunks.data() ? from : m_origins.front()); }});
    // libhdf5 loads all chunks of a header or none, so damage in one takes all that the others point to.
    if (const auto damaged = std::ranges::find_if(m_origins, &Origin::damage); damaged != m_origins.end())
        [[unlikely]] {
        for (Origin& origin : m_origins)
            origin.damage = origin.damage ? origin.damage : damaged->damage;
    }

    const format::Superblock& superblock = m_walk.file().superblock();
    if (header.address == superblock.root && kindOf(m_object) == ObjectKind::Unknown &&
        superblock.rootTree.isDefined()) {
        m_object.symbolTable = {superblock.rootTree, superblock.rootHeap};
        m_object.messageTypes |= 1U << static_cast<unsigned>(MessageType::SymbolTable);
    }
    return m_object;
}

void ObjectWalk::walkLinks(const VisitLink& visit)
{
    for (const auto& [link, chunk] : m_object.links)
        passLink(m_walk, link, m_origins[chunk], visit);
    if (m_object.symbolTable)
        walkSymbolTable(m_walk, *m_object.symbolTable, originOf(MessageType::SymbolTable), visit);
    if (m_object.denseLinks.heap.isDefined())
        walkDenseLinks(m_walk, m_object.denseLinks, originOf(MessageType::LinkInfo), visit);
}

std::uint64_t ObjectWalk::walkAttributes(const VisitAttribute& visit)
{
    for (const format::AttributeMessage& attribute : m_object.attributes)
        visit(attribute, {attribute.holder, m_origins.front().damage});
    if (!m_object.denseAttributes.heap.isDefined())
        return m_object.attributeMessages;
    return m_object.attributeMessages +
           walkDenseAttributes(m_walk, m_object, originOf(MessageType::AttributeInfo), visit);
}

std::uint64_t ObjectWalk::walkContiguous(const Origin& from)
{
    StructureRef ref = storageOf(*m_object.layout, m_object.address());
    const std::uint64_t size = m_object.contiguousBytes();
    ref.context.count = size;
    if (m_walk.reader().holds({ref.address, size}) || size == 0) {
        m_walk.claim(ref, size, from);
        return size;
    }
    const Origin origin = m_walk.reportPastEnd(ref, size, from);
    m_walk.claim(ref, size, origin);
    if (isNewlyDamaged(origin, from) && m_object.valueBytes() > 0U) {
        const std::uint64_t present = m_walk.reader().end().value - std::min(m_walk.reader().end(), ref.address).value;
        origin.damage->lostItems.emplace_back(
            index::elementsFrom(m_object.dataspace->shape, present / m_object.datatype->size));
    }
    return size;
}

void ObjectWalk::walkExternalNames(const Origin& from)
{
    const format::ExternalFiles& files = *m_object.externalFiles;
    const auto [names, origin] =
        walkLocalHeap(m_walk, {StructureKind::LocalHeap, files.heap, {m_object.address()}}, from);
    if (origin.damage || !names.status.isReadable || !m_walk.mayFollow(origin))
        return;
    // Each distinct offset once, as many may name one long text.
    std::set<std::uint64_t> offsets;
    for (const format::ExternalFiles::Part& part : files.parts)
        offsets.insert(part.nameOffset);
    for (const std::uint64_t offset : offsets) {
        if (offset % 8 != 0 || names.textAt(offset).value_or("").empty()) {
            m_walk.report({FaultCode::OutOfRange, from.holder,
                           fmt::format("an external file has no name at heap offset {}", offset)},
                          from);
            return;
        }
    }
}

std::uint64_t ObjectWalk::walkStorage(const ChunkVisitor& visit)
{
    if (m_object.externalFiles)
        walkExternalNames(originOf(MessageType::ExternalFiles));
    if (!m_object.layout)
        return 0;
    const format::Layout& layout = *m_object.layout;
    if (layout.layoutClass == LayoutClass::Compact)
        return layout.size.value_or(0);
    if (!layout.address.isDefined() || layout.layoutClass == LayoutClass::Virtual)
        return 0;
    if (layout.layoutClass == LayoutClass::Contiguous)
        return walkContiguous(originOf(MessageType::Layout));
    return walkChunks(m_walk, m_object, originOf(MessageType::Layout), visit);
}

void ObjectWalk::walkAll(const VisitChunk& visit)
{
    walkLinks([](const FoundLink&) {});
    walkAttributes([](const format::AttributeMessage&, const Origin&) {});
    walkStorage(visit);
}

} // namespace h5loupe::walk
