#include "model/analysis/scan/survey.h"

#include "model/analysis/diagnosis/advice.h"
#include "model/format/global_heap.h"

namespace h5loupe::analysis
{

void ProgressMeter::advance(std::uint64_t objects, std::uint64_t bytes)
{
    if (!m_onProgress)
        return;
    const std::scoped_lock lock(m_mutex);
    m_objectsDone += objects;
    m_bytesMet = format::cappedSum(m_bytesMet, bytes);
    if (const auto now = std::chrono::steady_clock::now(); now >= m_due) {
        m_due = now + std::chrono::milliseconds(50);
        m_onProgress({m_objectsDone, m_objectsKnown,
                      std::min(1.0, static_cast<double>(m_bytesMet) / static_cast<double>(m_fileBytes))});
    }
}

Survey::Survey(const File& file, const std::stop_token& stop, ProgressMeter& progress)
    : m_walk(file, stop, this), m_progress(progress)
{
}

format::FileMessages Survey::surveyFile()
{
    format::FileMessages messages = walkFileStructures(m_walk);
    m_harvest.features.noteFile(m_walk.file(), messages);
    return messages;
}

void Survey::surveyObject(ObjectIndex index, ObjectRow& row, Address parent)
{
    m_index = index;
    m_row = &row;
    m_walk.setOwner(index);
    const Origin from{parent.isDefined() ? objectHeaderRef(parent) : StructureRef{StructureKind::Superblock, {0}}};
    const format::ObjectContent& object = m_objectWalk.open(objectHeaderRef(row.address), from);
    row.kind = kindOf(object);
    m_harvest.features.noteObject(object);

    if (row.kind == ObjectKind::Group)
        m_objectWalk.walkLinks([this](const FoundLink& link) { onLink(link); });
    const std::uint64_t attributes = m_objectWalk.walkAttributes(
        [this](const format::AttributeMessage& attribute, const Origin& origin) { onAttribute(attribute, origin); });
    row.attributes = static_cast<std::uint32_t>(attributes);
    row.areAttributesUncountedByLibrary =
        attributes > 0 && object.header.version == 2 && !object.has(format::MessageType::AttributeInfo);
    if (row.kind == ObjectKind::Dataset)
        surveyDataset(object);
    if (!m_objectWalk.originOf(format::MessageType::Nil).isUnsure()) {
        for (const Address type : object.namedTypes) {
            if (m_harvest.namelessObjects.empty() || m_harvest.namelessObjects.back() != type)
                m_harvest.namelessObjects.push_back(type);
        }
    }
    // What is neither header nor index is heap, and the indexes were counted in it as they were met.
    row.heapBytes -= std::min(row.heapBytes, row.indexBytes);
    ++m_newObjects;
    m_index = ObjectIndex::None;
    m_row = &m_fileRow;
}

void Survey::surveyDataset(const format::ObjectContent& dataset)
{
    ObjectRow& row = *m_row;
    if (dataset.dataspace && !dataset.dataspace->isNull) {
        const Dimensions& shape = dataset.dataspace->shape;
        std::vector<std::uint64_t>& pool = m_harvest.dimensions;
        if (pool.size() < shape.size() || !std::ranges::equal(std::span(pool).last(shape.size()), shape))
            pool.insert(pool.end(), shape.begin(), shape.end());
        row.shapeStart = pool.size() - shape.size();
        row.rank = static_cast<std::uint8_t>(shape.size());
    }
    m_harvest.usesGlobalHeaps |= !dataset.datatype || dataset.datatype->usesGlobalHeap;
    m_harvest.storesReferences |= dataset.datatype && dataset.datatype->holdsReferences;
    row.storedBytes = m_objectWalk.walkStorage([this](const FoundChunk& chunk) { onChunk(chunk); });
    if (m_run.bytes.size > 0)
        claim(std::exchange(m_run, {}));
    if (!dataset.layout)
        return;

    const format::Layout& layout = *dataset.layout;
    const Origin& origin = m_objectWalk.originOf(format::MessageType::Layout);
    row.layout = layout.layoutClass;
    if (layout.layoutClass == LayoutClass::Virtual && layout.address.isDefined() && !origin.isUnsure())
        m_harvest.globalHeaps.push_back({layout.address, m_index, origin.holder, {{layout.heapIndex, m_index}}});
    if (dataset.isChunked() && !origin.damage && mayNeedChunkAdvice(row.members, layout.chunkBytes())) {
        m_harvest.chunkedDatasets.push_back({m_index,
                                             {layout.chunkShape.begin(), layout.chunkShape.end()},
                                             layout.elementBytes,
                                             dataset.filters.has_value()});
    }
}

void Survey::claim(const Extent& extent)
{
    m_newBytes += extent.bytes.size;
    if (++m_newClaims % 1024 == 0)
        m_progress.advance(std::exchange(m_newObjects, 0), std::exchange(m_newBytes, 0));
    std::vector<Extent>& claims = extent.isDoubtful ? m_harvest.doubtfulClaims : m_harvest.claims;
    if (extent.bytes.size > 0)
        claims.push_back(extent);
}

void Survey::onStructure(const StructureRef& ref, std::uint64_t size, bool isDoubtful)
{
    claim({{ref.address, size}, m_index, ref.kind, isDoubtful});
    if (ref.kind == StructureKind::ObjectHeader || ref.kind == StructureKind::ObjectHeaderContinuation)
        m_row->headerBytes += size;
    else if (ref.kind != StructureKind::ContiguousData)
        m_row->heapBytes += size;
    if (ref.kind == StructureKind::LocalHeapData && !isDoubtful && size > m_harvest.largestLocalHeap.first)
        m_harvest.largestLocalHeap = {size, m_index};
}

void Survey::onIndex(const IndexRow& index)
{
    m_harvest.indexes.push_back(index);
    m_harvest.indexes.back().owner = m_index;
    // libhdf5 counts the index of a heap's huge objects as part of the heap.
    if (index.form != IndexForm::BTree2 || static_cast<format::BTree2Type>(index.type) >= format::BTree2Type::LinkNames)
        m_row->indexBytes += index.bytes;
}

void Survey::onLink(const FoundLink& link)
{
    ++m_row->members;
    if (link.message.kind != LinkKind::Hard || !link.message.target.isDefined())
        return;
    const std::string_view name = link.message.name;
    const bool isUnsure = link.damage && !link.damage->fault.repair;
    (isUnsure ? m_harvest.unsureCandidates : m_harvest.candidates)
        .push_back({link.message.target, m_harvest.names.size(), static_cast<std::uint32_t>(name.size()),
                    link.isNameless ? ObjectIndex::None : m_index});
    m_harvest.names += name;
}

void Survey::onAttribute(const format::AttributeMessage& attribute, const Origin& origin)
{
    m_harvest.features.noteAttribute(attribute);
    if (!attribute.type || !attribute.type->usesGlobalHeap)
        return;
    m_harvest.usesGlobalHeaps = true;
    if (attribute.type->typeClass != format::TypeClass::VariableLength || attribute.type->size == 0 ||
        origin.isUnsure())
        return;
    std::vector<GlobalHeapUse>& uses = m_harvest.globalHeaps;
    for (std::size_t offset = 0; offset < attribute.values.size(); offset += attribute.type->size) {
        const auto value = format::decodeVariableValue(attribute.values.subspan(offset), m_walk.widths());
        if (!value.heap.isDefined())
            continue;
        if (uses.empty() || uses.back().heap != value.heap)
            uses.push_back({value.heap, m_index, origin.holder});
        if (const std::uint64_t bytes = std::uint64_t{value.length} * attribute.type->base().size; bytes > 0)
            uses.back().objects.push_back({value.index, m_index, bytes});
    }
}

void Survey::onChunk(const FoundChunk& chunk)
{
    m_row->members += chunk.used;
    const bool isDoubtful = chunk.damage != nullptr;
    if (chunk.bytes.start == m_run.bytes.end() && isDoubtful == m_run.isDoubtful && m_run.bytes.start.isDefined()) {
        m_run.bytes.size = format::cappedSum(m_run.bytes.size, chunk.bytes.size);
        return;
    }
    claim(m_run);
    m_run = {chunk.bytes, m_index, StructureKind::Chunk, isDoubtful};
}

} // namespace h5loupe::analysis
