#include "model/browse/object.h"

#include "model/base/text.h"
#include "model/format/message/virtual_mappings.h"
#include "model/values/stored_targets.h"
#include "model/walk/object_walk.h"

#include <fmt/format.h>

namespace h5loupe::browse
{
namespace
{

using format::ObjectContent;

std::vector<Phrase> problemsOf(walk::Walk& walk)
{
    constexpr std::size_t mostProblems = 20;
    std::vector<Phrase> problems;
    for (const walk::Damage& damage : walk.damages()) {
        if (damage.fault.code != FaultCode::ChangedWhileReading && problems.size() < mostProblems)
            problems.push_back(toPhrase(damage.fault));
    }
    return problems;
}

/// A link is costly to move, so each moves once.
void sortByName(std::vector<Link>& links)
{
    std::vector<std::pair<std::string_view, Link*>> order;
    order.reserve(links.size());
    for (Link& link : links)
        order.emplace_back(link.name, &link);
    std::ranges::sort(order, [](const auto& left, const auto& right) { return left.first < right.first; });
    std::vector<Link> sorted;
    sorted.reserve(links.size());
    for (const auto& entry : order)
        sorted.push_back(std::move(*entry.second));
    links = std::move(sorted);
}

ObjectSummary summaryOf(const ObjectContent& object)
{
    ObjectSummary summary{object.address(), kindOf(object)};
    if (object.dataspace && summary.kind == ObjectKind::Dataset) {
        summary.shapeText = toText(*object.dataspace);
        if (!object.dataspace->isNull)
            summary.shape.emplace(object.dataspace->shape.begin(), object.dataspace->shape.end());
    }
    if (object.datatype)
        summary.typeText = toText(*object.datatype);
    summary.isVirtual = object.layout && object.layout->layoutClass == LayoutClass::Virtual;
    summary.isDamaged =
        summary.kind == ObjectKind::Unknown ||
        std::ranges::any_of(object.header.chunks, [](const auto& chunk) { return chunk.status.isDamaged(); });
    return summary;
}

std::vector<ObjectPart> partsIn(const ObjectContent& object)
{
    std::vector<ObjectPart> parts;
    const Address owner = object.address();
    using index::IndexKey;
    const auto add = [&](std::string role, const StructureRef& ref, IndexKey key = IndexKey::None) {
        if (ref.address.isDefined())
            parts.push_back({std::move(role), ref, index::formOf(ref.kind).has_value(), key});
    };
    const auto addDense = [&](std::string_view what, const format::DenseStorage& storage, IndexKey key) {
        add(fmt::format("{} name index (v2 B-tree)", what), {StructureKind::BTree2Header, storage.nameIndex, {owner}},
            key);
        add(fmt::format("{} creation order index (v2 B-tree)", what),
            {StructureKind::BTree2Header, storage.orderIndex, {owner}});
        add(fmt::format("{} heap", what), {StructureKind::FractalHeapHeader, storage.heap, {owner}});
    };
    if (object.symbolTable) {
        add("link name index (v1 B-tree)", object.symbolTable->treeRef(owner), IndexKey::LinkName);
        add("name heap", {StructureKind::LocalHeap, object.symbolTable->heap, {owner}});
    }
    addDense("link", object.denseLinks, IndexKey::LinkName);
    if (object.layout) {
        const StructureRef storage = storageOf(*object.layout, owner);
        if (index::formOf(storage.kind))
            add(fmt::format("chunk index ({})", nameOf(object.layout->index)), storage, IndexKey::ChunkCoordinates);
        else
            add(storage.kind == StructureKind::GlobalHeap ? "virtual mappings" : "values", storage);
    }
    if (object.externalFiles)
        add("external file names", {StructureKind::LocalHeap, object.externalFiles->heap, {owner}});
    addDense("attribute", object.denseAttributes, IndexKey::AttributeName);
    return parts;
}

std::vector<std::string> sourcesOf(format::Reader& reader, const ObjectContent& dataset)
{
    std::vector<std::string> sources;
    if (dataset.externalFiles) {
        const format::LocalHeapData names = readLocalHeap(reader, dataset.externalFiles->heap);
        for (const format::ExternalFiles::Part& part : dataset.externalFiles->parts)
            sources.push_back(printable(names.textAt(part.nameOffset).value_or("")));
    } else if (dataset.layout->layoutClass == LayoutClass::Virtual && dataset.layout->address.isDefined()) {
        format::checkGlobalHeap(reader, storageOf(*dataset.layout, dataset.address()), nullptr,
                                [&](format::Cursor& object, std::uint32_t index) {
                                    if (index != dataset.layout->heapIndex)
                                        return;
                                    for (const format::VirtualSource& source : decodeVirtualMappings(object))
                                        sources.push_back(printable(fmt::format("{}:{}", source.file, source.dataset)));
                                });
    }
    return sources;
}

DatasetDetails describeDataset(walk::Walk& walk, walk::ObjectWalk& objects, const ObjectContent& dataset)
{
    const format::Layout& layout = *dataset.layout;
    DatasetDetails details{layout.layoutClass};
    details.elementBytes = dataset.datatype ? dataset.datatype->size : layout.elementBytes;
    if (dataset.dataspace) {
        details.maximumShapeText =
            dataset.dataspace->shape.empty() ? toText(*dataset.dataspace) : shapeText(dataset.dataspace->maximum);
        details.logicalBytes = format::cappedProduct(dataset.dataspace->elements(), details.elementBytes);
    }
    details.storedBytes =
        objects.walkStorage([&](const walk::ChunkRun& run) { details.allocatedChunks += run.chunks; });
    details.sources = sourcesOf(walk.reader(), dataset);
    if (dataset.filters) {
        for (const format::Filter& filter : dataset.filters->filters)
            details.filters.push_back(toText(filter));
    }
    if (!dataset.isChunked())
        return details;
    details.chunkShape.assign(layout.chunkShape.begin(), layout.chunkShape.end());
    details.possibleChunks = index::ChunkGrid(dataset).chunks();
    details.chunkIndexText = nameOf(layout.index);
    if (dataset.filters && details.storedBytes > 0) {
        details.compressionRatio = static_cast<double>(details.allocatedChunks) *
                                   static_cast<double>(layout.chunkBytes()) / static_cast<double>(details.storedBytes);
    }
    return details;
}

} // namespace

LinkList listLinks(const File& file, Address group, const std::stop_token& stop)
{
    walk::Walk walk(file, stop);
    walk::ObjectWalk objects(walk);
    objects.open(group);
    LinkList list;
    objects.walkLinks([&](const walk::FoundLink& link) {
        const format::LinkMessage& message = link.message;
        list.links.push_back(
            {link.isNameless ? fmt::format("(name lost, {})", toText(message.target)) : std::string(message.name),
             message.kind, message.target, message.destination(), link.damage != nullptr});
    });
    if (!stop.stop_requested() && !std::ranges::is_sorted(list.links, {}, &Link::name))
        sortByName(list.links);
    list.problems = problemsOf(walk);
    return list;
}

std::vector<ObjectSummary> summariseObjects(const File& file, std::span<const Address> addresses,
                                            const std::stop_token& stop)
{
    walk::Walk walk(file, stop);
    walk::ObjectWalk objects(walk);
    std::vector<ObjectSummary> summaries(addresses.size());
    walk.reader().forEachInAddressOrder(
        addresses.size(), [&](std::size_t index) { return ByteRange{addresses[index], format::likelyHeaderBytes}; },
        [&](std::size_t index) { summaries[index] = summaryOf(objects.open(addresses[index])); });
    return summaries;
}

ObjectDetails describeObject(const File& file, Address object, const std::stop_token& stop,
                             const values::StoredTargets::PathOf& pathOf)
{
    walk::Walk walk(file, stop);
    walk::ObjectWalk objects(walk);
    const ObjectContent& content = objects.open(object);
    ObjectDetails details{.summary = summaryOf(content), .parts = partsIn(content)};
    for (const format::HeaderChunk& chunk : content.header.chunks)
        details.headerBytes += chunk.status.size;
    if (content.layout)
        details.dataset = describeDataset(walk, objects, content);

    values::StoredTargets targets(walk.reader(), pathOf);
    objects.walkAttributes([&](const format::AttributeMessage& attribute, const walk::Origin&) {
        values::ElementDescription value = values::describeAttribute(attribute, targets);
        details.attributes.push_back({std::string(attribute.name), attribute.type ? toText(*attribute.type) : "",
                                      attribute.space ? toText(*attribute.space) : "", std::move(value.text),
                                      attribute.holder, attribute.bytes, std::move(value.links)});
    });
    std::ranges::sort(details.attributes, {}, &Attribute::name);
    details.problems = problemsOf(walk);
    return details;
}

std::vector<ObjectPart> partsOf(const File& file, Address object)
{
    walk::Walk walk(file, {});
    return partsIn(walk::ObjectWalk(walk).open(object));
}

void forEachChunk(const File& file, Address dataset, const std::function<void(const ChunkInfo&)>& visit,
                  const std::stop_token& stop)
{
    walk::Walk walk(file, stop);
    walk::ObjectWalk objects(walk);
    const ObjectContent& object = objects.open(dataset);
    if (!object.isChunked())
        return;
    const index::ChunkGrid grid(object);
    ChunkInfo info;
    const walk::VisitChunk pass = [&](const walk::FoundChunk& chunk) {
        info.offset.assign(chunk.offset.begin(), chunk.offset.end());
        info.bytes = chunk.bytes;
        info.filterMask = chunk.filterMask;
        visit(info);
    };
    objects.walkStorage([&](const walk::FoundChunk& run) {
        if (run.count == 1)
            pass(run);
        else
            walk::forEachChunkIn(run, grid, {{0}, walk.reader().end().value}, pass);
    });
}

} // namespace h5loupe::browse
