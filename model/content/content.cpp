#include "model/content/content.h"

#include "model/content/obstacle.h"
#include "model/format/heap/local_heap.h"
#include "model/format/message/virtual_mappings.h"
#include "model/values/dataset_values.h"

namespace h5loupe::content
{

namespace
{

/// Most are in order already, but a v2 B-tree gives the records of an inner node before those beneath it.
void sortByNumber(std::vector<StoredChunk>& chunks)
{
    std::vector<StoredChunk> early;
    auto inOrder = chunks.end();
    for (auto chunk = chunks.rbegin(); chunk != chunks.rend(); ++chunk) {
        if (inOrder == chunks.end() || chunk->number <= inOrder->number)
            *--inOrder = *chunk;
        else
            early.push_back(*chunk);
    }
    std::ranges::sort(early, {}, &StoredChunk::number);
    std::ranges::copy(early, chunks.begin());
    std::ranges::inplace_merge(chunks, inOrder, {}, &StoredChunk::number);
}

} // namespace

Object Content::read(Address object)
{
    m_walk.startAfresh();
    const format::ObjectContent& stored = m_objectWalk.open(object);
    refuseFaults();
    Object read = outlineOf(stored);
    m_objectWalk.walkLinks([&](const walk::FoundLink& link) { read.links.push_back(linkOf(link.message)); });
    m_objectWalk.walkAttributes([&](const format::AttributeMessage& attribute, const walk::Origin&) {
        if (attribute.type && attribute.space)
            read.attributes.push_back(attributeOf(attribute));
        else
            throw Damaged("the type or shape of an attribute cannot be read");
    });
    if (read.dataset)
        listChunks(stored, read.dataset->array);
    refuseFaults();
    read.putInOrder();
    return read;
}

void Content::refuseFaults()
{
    if (m_walk.reader().isStopped())
        throw Stopped();
    if (file().partOfSet())
        throw Obstacle("the file is one member of a set");
    if (m_walk.damages().empty())
        return;
    const Fault& fault = m_walk.damages().front().fault;
    const std::string clause = phrase("in the {}, {}", fault.where, fault.detail).text();
    if (fault.isDamage())
        throw Damaged(clause);
    throw Obstacle(clause);
}

TypeUse Content::typeOf(Bytes message, Address named)
{
    auto found = m_types.find(format::asText(message));
    if (found == m_types.end()) {
        const auto type = std::make_shared<const Type>(message, file().widths());
        found = m_types.emplace(format::asText(type->decoded().encoded), type).first;
    }
    return {found->second, named};
}

Object Content::outlineOf(const format::ObjectContent& stored)
{
    Object object{.address = stored.address(),
                  .kind = kindOf(stored),
                  .comment = std::string(stored.comment),
                  .linkOrdering = stored.denseLinks.ordering,
                  .attributeOrdering = stored.header.attributeOrdering};
    if (stored.layout && stored.layout->version >= 4)
        object.generation = Generation::V110;
    else if (stored.header.version >= 2 || stored.has(format::MessageType::LinkInfo))
        object.generation = Generation::V18;
    for (const format::HeaderChunk& chunk : stored.header.chunks)
        object.headerBytes += chunk.status.size;
    if (object.kind == ObjectKind::Group)
        return object;
    if (!stored.datatype || (object.kind == ObjectKind::Dataset && !values::describesItsValues(stored)))
        throw Damaged("its header does not say what its values are, or where");
    object.type = typeOf(stored.datatype->encoded, stored.namedType);
    if (object.kind == ObjectKind::Dataset)
        object.dataset = datasetOf(stored);
    return object;
}

Dataset Content::datasetOf(const format::ObjectContent& stored)
{
    const format::Layout& layout = *stored.layout;
    Dataset dataset{*stored.dataspace, layout.layoutClass, stored.fill.rules};
    Array& array = dataset.array;
    array.elementBytes = stored.datatype->size;
    if (stored.fill.value.size() == array.elementBytes)
        array.fillValue.assign(stored.fill.value.begin(), stored.fill.value.end());
    Dimensions shape = dataset.space.shape;
    if (shape.empty())
        shape.append(dataset.space.elements());
    array.hasStretches = !stored.isChunked();
    if (stored.isChunked() && layout.chunkShape.size() != shape.size())
        throw Damaged("its chunks and its shape differ in rank");
    array.tiling = {shape, stored.isChunked() ? layout.chunkShape : stretchShape(shape, array.elementBytes)};
    if (stored.isChunked() && stored.filters)
        std::ranges::transform(stored.filters->filters, std::back_inserter(array.filters), Filter::from);
    if (stored.externalFiles)
        dataset.externalParts = externalPartsOf(*stored.externalFiles);
    if (layout.layoutClass == LayoutClass::Virtual && layout.address.isDefined())
        dataset.mappings = mappingsOf(layout);
    if (layout.layoutClass == LayoutClass::Compact)
        array.compactValues.assign(layout.compactValues.begin(), layout.compactValues.end());
    else
        array.source = file().source();
    return dataset;
}

std::vector<ExternalPart> Content::externalPartsOf(const format::ExternalFiles& stored)
{
    const format::LocalHeapData names = readLocalHeap(m_walk.reader(), stored.heap);
    std::vector<ExternalPart> parts;
    for (const format::ExternalFiles::Part& part : stored.parts) {
        const auto name = names.textAt(part.nameOffset);
        if (!name || name->empty())
            throw Damaged("the name of an external file is lost");
        parts.push_back({std::string(*name), part.fileOffset, part.bytes});
    }
    return parts;
}

std::vector<Mapping> Content::mappingsOf(const format::Layout& layout)
{
    const Result<format::Block> stored = m_targets.heapObject(layout.address, layout.heapIndex);
    if (!stored)
        throw Damaged("its list of sources is " + stored.error().message);
    format::Status status;
    format::Cursor cursor(*stored, status, file().widths());
    std::vector<Mapping> mappings;
    for (format::VirtualSource& source : decodeVirtualMappings(cursor))
        mappings.push_back(
            {std::string(source.file), std::string(source.dataset), std::move(source.taken), std::move(source.filled)});
    if (status.fault)
        throw Obstacle(status.fault->detail.text());
    return mappings;
}

Link Content::linkOf(const format::LinkMessage& stored)
{
    return {std::string(stored.name),
            stored.kind,
            stored.target,
            std::string(stored.kind == LinkKind::Soft ? stored.path : format::asText(stored.value)),
            stored.kind == LinkKind::Soft ? std::uint8_t{0} : stored.type,
            stored.isUtf8,
            stored.order};
}

Attribute Content::attributeOf(const format::AttributeMessage& stored)
{
    return {std::string(stored.name),
            typeOf(stored.type->encoded, stored.namedType),
            *stored.space,
            {stored.values.begin(), stored.values.end()},
            stored.isUtf8,
            stored.order};
}

void Content::listChunks(const format::ObjectContent& stored, Array& array)
{
    const format::Layout& layout = *stored.layout;
    const std::uint64_t base = file().userBlockBytes();
    if (!stored.isChunked()) {
        m_objectWalk.walkStorage({});
        if (layout.layoutClass == LayoutClass::Compact)
            array.listStretches(0, array.compactValues.size());
        else if (layout.layoutClass == LayoutClass::Contiguous && layout.address < file().end() &&
                 !stored.externalFiles)
            array.listStretches(layout.address.value + base, file().end().value - layout.address.value);
        return;
    }
    const values::ChunkFormat format(stored);
    const walk::VisitChunk add = [&](const walk::FoundChunk& chunk) {
        if (format.grid().contains(chunk.offset) && !chunk.damage)
            array.chunks.push_back(storedChunkOf(chunk, format, array, file()));
    };
    m_objectWalk.walkStorage(
        [&](const walk::FoundChunk& run) { forEachChunkIn(run, format.grid(), {{0}, file().end().value}, add); });
    sortByNumber(array.chunks);
}

Content::Sequence Content::sequenceOf(const format::Datatype& type, Bytes element)
{
    const auto sequence = m_targets.sequenceOf(type, element);
    if (!sequence)
        throw Damaged("a string or sequence leads nowhere: " + sequence.error().message);
    const Address heap = decodeVariableValue(element, file().widths()).heap;
    // libhdf5 loads a heap whole, so one fault in it takes all its objects.
    if (sequence->length > 0 && (m_targets.heapAt(heap).status.isDamaged() ||
                                 sequence->content.bytes.size() != sequence->length * type.base().size))
        throw Damaged("a string or sequence does not match the global heap at " + toText(heap));
    if (type.base().usesGlobalHeap) {
        if (sequence->content.bytes.size() > m_nestedBudget)
            throw Obstacle("its sequences within sequences add up to many times the file");
        m_nestedBudget -= sequence->content.bytes.size();
    }
    return {*sequence, !heap.isDefined()};
}

Content::Reference Content::referenceOf(const format::Datatype& type, Bytes element)
{
    const auto stored = m_targets.referenceOf(type, element);
    if (!stored)
        throw Damaged("a reference leads nowhere: " + stored.error().message);
    Reference reference{*stored};
    if (reference.kind == Reference::Kind::Region) {
        format::Status status;
        format::Cursor cursor(reference.selection, status, file().widths());
        reference.region = decodeSelection(cursor, "", "");
        if (status.fault)
            throw Damaged("in a region reference, " + status.fault->detail.text());
    }
    return reference;
}

StoredChunk storedChunkOf(const index::ChunkRecord& record, const values::ChunkFormat& chunks, const Array& array,
                          const File& file)
{
    const auto everyFilter = static_cast<std::uint32_t>((std::uint64_t{1} << array.filters.size()) - 1);
    return {array.tiling.numberAt(record.offset), record.bytes.start.value + file.userBlockBytes(), record.bytes.size,
            chunks.filterMaskOf(record.offset, record.filterMask) & everyFilter};
}

} // namespace h5loupe::content
