#include "model/scan/object_scanner.h"

#include "model/filter/unpacker.h"
#include "model/format/heap/variable_values.h"
#include "model/format/message/filter_registry.h"
#include "model/scan/chunk_costs.h"
#include "model/system/allocator.h"

namespace h5loupe::scan
{

ObjectScanner::ObjectScanner(const File& file, const std::stop_token& stop, ProgressMeter& progress, ClaimList& claims)
    : m_walk(file, stop, this), m_progress(progress), m_allClaims(claims)
{
}

format::FileMessages ObjectScanner::scanFileStructures()
{
    format::FileMessages messages = walk::walkFileStructures(m_walk);
    m_results.features.noteFile(m_walk.file(), messages);
    return messages;
}

void ObjectScanner::scanObject(ObjectIndex index, ObjectRow& row, Address parent)
{
    m_index = index;
    m_row = &row;
    m_walk.setOwner(index);
    const walk::Origin from{parent.isDefined() ? objectHeaderRef(parent)
                                               : StructureRef{StructureKind::Superblock, {0}}};
    const format::ObjectContent& object = m_objectWalk.open(objectHeaderRef(row.address), from);
    row.kind = kindOf(object);
    m_results.features.noteObject(object);

    if (row.kind == ObjectKind::Group)
        m_objectWalk.walkLinks([this](const walk::FoundLink& link) { onLink(link); });
    const std::uint64_t attributes =
        m_objectWalk.walkAttributes([this](const format::AttributeMessage& attribute, const walk::Origin& origin) {
            onAttribute(attribute, origin);
        });
    row.attributes = static_cast<std::uint32_t>(attributes);
    row.areAttributesUncountedByLibrary =
        attributes > 0 && object.header.version == 2 && !object.has(format::MessageType::AttributeInfo);
    if (row.kind == ObjectKind::Dataset)
        scanDataset(object);
    if (!m_objectWalk.originOf(format::MessageType::Nil).isUnsure()) {
        for (const Address type : object.namedTypes) {
            if (m_results.namelessObjects.empty() || m_results.namelessObjects.back() != type)
                m_results.namelessObjects.push_back(type);
        }
    }
    // What is neither header nor index is heap, and the indexes were counted in it as they were met.
    row.heapBytes -= std::min(row.heapBytes, row.indexBytes);
    ++m_newObjects;
    m_index = ObjectIndex::None;
    m_row = &m_fileRow;
}

void ObjectScanner::scanDataset(const format::ObjectContent& dataset)
{
    ObjectRow& row = *m_row;
    if (dataset.dataspace && !dataset.dataspace->isNull) {
        const Dimensions& shape = dataset.dataspace->shape;
        std::vector<std::uint64_t>& pool = m_results.dimensions;
        if (pool.size() < shape.size() || !std::ranges::equal(std::span(pool).last(shape.size()), shape))
            pool.insert(pool.end(), shape.begin(), shape.end());
        row.shapeStart = pool.size() - shape.size();
        row.rank = static_cast<std::uint8_t>(shape.size());
    }
    m_results.usesGlobalHeaps |= !dataset.datatype || dataset.datatype->usesGlobalHeap;
    m_results.hidesHeapValues |= !dataset.datatype || dataset.datatype->usesGlobalHeap;
    m_results.storesReferences |= dataset.datatype && dataset.datatype->holdsReferences;
    if (dataset.datatype && !dataset.fill.value.empty())
        noteHeapValues(HeapContent::FillValue, *dataset.datatype, dataset.fill.value,
                       m_objectWalk.originOf(format::MessageType::FillValue));
    row.storedBytes = m_objectWalk.walkStorage([this](const walk::ChunkRun& run) { onChunks(run); });
    if (!dataset.layout)
        return;

    const format::Layout& layout = *dataset.layout;
    const walk::Origin& origin = m_objectWalk.originOf(format::MessageType::Layout);
    row.layout = layout.layoutClass;
    if ((layout.layoutClass == LayoutClass::Virtual || dataset.externalFiles) && !origin.isUnsure())
        m_results.datasetsElsewhere.push_back(m_index);
    if (layout.layoutClass == LayoutClass::Virtual && layout.address.isDefined() && !origin.isUnsure())
        noteMappings(dataset, origin);
    if (dataset.isChunked() && dataset.filters && !origin.isUnsure())
        noteFilters(dataset);
    if (dataset.isChunked() && !origin.damage && mayHaveCostlyChunks(row.members, layout.chunkBytes())) {
        m_results.chunkedDatasets.push_back(
            {m_index,
             {layout.chunkShape.begin(), layout.chunkShape.end()},
             layout.elementBytes,
             dataset.filters.has_value(),
             !dataset.filters ||
                 std::ranges::all_of(dataset.filters->filters, filter::canUnpack, &format::Filter::id)});
    }
}

void ObjectScanner::noteFilters(const format::ObjectContent& dataset)
{
    for (const format::Filter& filter : dataset.filters->filters) {
        if (const auto* known = format::findRegisteredFilter(filter.id); !known || !known->isInStockLibrary())
            m_results.pluginUses.push_back({m_index, filter.id, std::string(filter.name)});
    }
    if (packsChunks(dataset)) {
        const std::uint64_t allocated = format::cappedProduct(m_row->members, dataset.layout->chunkBytes());
        m_results.packedDatasets.push_back({m_index, std::min(allocated, dataset.valueBytes().value_or(allocated))});
    }
}

void ObjectScanner::claim(ByteRange bytes, StructureKind kind, bool isDoubtful)
{
    m_newBytes += bytes.size;
    if (++m_newClaims % 1024 == 0)
        m_progress.advance(std::exchange(m_newObjects, 0), std::exchange(m_newBytes, 0));
    if (bytes.size == 0)
        return;
    Extent& extent = (isDoubtful ? m_results.doubtfulClaims : m_results.claims).emplace_back();
    extent.bytes.start = bytes.start;
    extent.bytes.size = bytes.size;
    extent.owner = m_index;
    extent.kind = kind;
    extent.isDoubtful = isDoubtful;
    if (m_results.claims.size() == ClaimList::partSize)
        m_allClaims.add(m_results.claims);
}

void ObjectScanner::onStructure(const StructureRef& ref, std::uint64_t size, bool isDoubtful)
{
    claim({ref.address, size}, ref.kind, isDoubtful);
    if (ref.kind == StructureKind::ObjectHeader || ref.kind == StructureKind::ObjectHeaderContinuation)
        m_row->headerBytes += size;
    else if (ref.kind != StructureKind::ContiguousData)
        m_row->heapBytes += size;
    if (ref.kind == StructureKind::LocalHeapData && !isDoubtful && size > m_results.largestLocalHeap.first)
        m_results.largestLocalHeap = {size, m_index};
}

void ObjectScanner::onIndex(const IndexRow& index)
{
    m_results.indexes.push_back(index);
    m_results.indexes.back().owner = m_index;
    // libhdf5 counts the index of a heap's huge objects as part of the heap.
    if (index.form != index::IndexForm::BTree2 ||
        useOf(static_cast<format::BTree2Type>(index.type)) != format::BTree2Use::HugeObjects)
        m_row->indexBytes += index.bytes;
}

void ObjectScanner::onLink(const walk::FoundLink& link)
{
    ++m_row->members;
    if (const format::LinkMessage& message = link.message; message.kind == LinkKind::External && !link.damage)
        m_results.externalLinks.push_back(
            {m_index, std::string(message.name), std::string(message.file), std::string(message.path)});
    if (link.message.kind != LinkKind::Hard || !link.message.target.isDefined())
        return;
    const std::string_view name = link.message.name;
    const bool isUnsure = link.damage && !link.damage->fault.repair;
    std::vector<Candidate>& candidates = isUnsure ? m_results.unsureCandidates : m_results.candidates;
    system::reserveMore(candidates, 1);
    system::reserveMore(m_results.names, name.size());
    candidates.push_back({link.message.target, m_results.names.size(), static_cast<std::uint32_t>(name.size()),
                          link.isNameless ? ObjectIndex::None : m_index});
    m_results.names += name;
}

void ObjectScanner::onAttribute(const format::AttributeMessage& attribute, const walk::Origin& origin)
{
    m_results.features.noteAttribute(attribute);
    // Dimension scales have links too.
    m_results.storesReferences |= attribute.type && attribute.type->holdsReferences &&
                                  attribute.name != "DIMENSION_LIST" && attribute.name != "REFERENCE_LIST";
    if (!attribute.type || !attribute.type->usesGlobalHeap)
        return;
    m_results.usesGlobalHeaps = true;
    m_results.hidesHeapValues |= hidesHeapValues(*attribute.type);
    noteHeapValues(HeapContent::AttributeValue, *attribute.type, attribute.values, origin);
}

void ObjectScanner::noteHeapValues(HeapContent content, const format::Datatype& type, Bytes values,
                                   const walk::Origin& origin)
{
    if (origin.isUnsure())
        return;
    std::vector<GlobalHeapUse>& uses = m_results.globalHeaps;
    forEachVariableValue(type, values, m_walk.widths(), [&](const format::VariableValue& value, std::uint64_t bytes) {
        if (uses.empty() || uses.back().heap != value.heap || uses.back().content != content)
            uses.push_back({value.heap, m_index, origin.holder, content});
        uses.back().objects.push_back({value.index, m_index, bytes});
    });
}

void ObjectScanner::noteMappings(const format::ObjectContent& dataset, const walk::Origin& origin)
{
    GlobalHeapUse use{
        dataset.layout->address, m_index, origin.holder, HeapContent::Mappings, {{dataset.layout->heapIndex, m_index}}};
    if (dataset.dataspace)
        use.shape.emplace(dataset.dataspace->shape.begin(), dataset.dataspace->shape.end());
    m_results.globalHeaps.push_back(std::move(use));
}

void ObjectScanner::onChunks(const walk::ChunkRun& run)
{
    m_row->members += run.chunks;
    claim(run.bytes, StructureKind::Chunk, run.isDoubtful);
}

} // namespace h5loupe::scan
