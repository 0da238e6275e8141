#include "model/rescue/gatherer.h"

#include "model/content/obstacle.h"
#include "model/filter/unpacker.h"
#include "model/rescue/listed_values.h"
#include "model/rescue/pointers.h"
#include "model/search/assumed_superblock.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

bool allowsManyLinks(const format::ObjectContent& stored)
{
    const format::Block& prefix = stored.header.chunks.front().block;
    return stored.header.version == 1 ? format::littleEndian(prefix.part(4, 4).bytes) > 1
                                      : stored.has(format::MessageType::ReferenceCount);
}

/// Where libhdf5 puts the root's tree and heap in an old file, if the heap is there.
std::optional<format::SymbolTable> usualRootTable(format::Reader& reader)
{
    const format::Superblock& superblock = reader.file().superblock();
    const format::SymbolTable table =
        superblock.rootTree.isDefined() && superblock.rootTree.value > 0 && superblock.rootHeap.value > 0
            ? format::SymbolTable{superblock.rootTree, superblock.rootHeap}
            : format::SymbolTable{{136}, {680}};
    return readLocalHeapHeader(reader, {StructureKind::LocalHeap, table.heap}).status.fault ? std::nullopt
                                                                                            : std::optional(table);
}

} // namespace

Gatherer::Gatherer(const Scene& scene, Inventory& inventory)
    : m_scene(scene),
      m_inventory(inventory),
      m_salvager(scene.file, scene.room.stop, this),
      m_budget(8 * scene.file.fileBytes() + (64 << 20))
{
}

void Gatherer::gatherRoot()
{
    const Address root = search::findRoot(m_scene.file);
    if (root.isDefined()) {
        m_seen.insert(root);
        take(root, false);
    }
    if (m_inventory.entries().empty())
        enterHeadless({}, usualRootTable(m_salvager.walk().reader()));
    drain();
    m_isSearching = true;
}

void Gatherer::gatherFound(Address header)
{
    if (m_seen.contains(header) || !mayGoOn())
        return;
    take(header, true);
    drain();
}

Entry* Gatherer::gatherHeadless(const format::SymbolTable& table)
{
    walk::Walk& walk = m_salvager.walk();
    walk.startAfresh();
    bool hasLinks = false;
    walkSymbolTable(walk, table, {}, [&](const walk::FoundLink&) { hasLinks = true; });
    m_met.clear();
    if (!hasLinks || !walk.damages().empty() || !mayGoOn())
        return nullptr;
    Entry& entry = enterHeadless({}, table);
    for (NamedLink& link : entry.links)
        link.isInferred = true;
    drain();
    return &entry;
}

void Gatherer::followLinks(const Entry& group)
{
    for (const NamedLink& link : group.links)
        queue(link.target);
    drain();
}

void Gatherer::onStructure(const StructureRef& ref, std::uint64_t size, bool isDoubtful)
{
    m_met.push_back({ref, size, isDoubtful});
    m_spent += m_isSearching && ref.address + size <= m_scene.file.end() ? size : 0;
}

void Gatherer::queue(Address object, bool isReferenced)
{
    if (isReferenced && object.isDefined())
        m_referenced.insert(object);
    if (object.isDefined() && m_seen.insert(object).second)
        m_queue.push_back(object);
}

void Gatherer::drain()
{
    for (; !m_queue.empty() && mayGoOn(); m_queue.pop_front())
        take(m_queue.front(), false);
    for (const Address object : std::exchange(m_referenced, {})) {
        if (Entry* entry = m_inventory.find(object))
            entry->isReferenced = true;
    }
}

void Gatherer::take(Address header, bool isOnlyFound)
{
    m_scene.room.advance(0);
    std::optional<Salvager::Salvaged> salvaged;
    try {
        salvaged = m_salvager.salvage(header);
    } catch (const content::Obstacle& obstacle) {
        if (!isOnlyFound)
            m_ends.obstacles.emplace(header, obstacle.what());
    }
    if (isOnlyFound && (!salvaged || salvaged->isDoubtful || !m_salvager.isSound(0)))
        return m_met.clear();
    m_seen.insert(header);
    if (!salvaged) {
        settleMet(nullptr);
        if (const auto table = m_cachedTables.find(header); table != m_cachedTables.end())
            enterHeadless(header, table->second);
        return;
    }
    Entry& entry = enter(*salvaged);
    content::Object& object = salvaged->object;
    if (entry.kind == ObjectKind::Group) {
        takeLinks(entry);
    } else if (object.dataset && !object.dataset->liesElsewhere()) {
        takeValues(entry, object.dataset->array);
    }
    followReferences(entry, object);
}

Entry& Gatherer::enter(Salvager::Salvaged& salvaged)
{
    const content::Object& object = salvaged.object;
    Entry& entry = m_inventory.add(object.address);
    entry.kind = object.kind;
    entry.isDoubtful = salvaged.isDoubtful;
    entry.allowsManyLinks = allowsManyLinks(m_salvager.stored());
    entry.hasAttributes = !object.attributes.empty();
    if (object.dataset) {
        entry.form = toText(object.dataset->space) + ' ' + toText(*object.type);
        entry.isChunked = object.dataset->layout == LayoutClass::Chunked;
        entry.claimsChunks = object.dataset->layout != LayoutClass::Compact;
    }
    if (salvaged.isHeaderDamaged)
        entry.lose(Harm::DamagedHeader).coversAbsentChunks = !m_salvager.stored().has(format::MessageType::FillValue);
    if (salvaged.hasUnknownMessage)
        entry.lose(Harm::UnknownMessage);
    if (salvaged.areAttributesDamaged)
        entry.lose(Harm::DamagedAttributes).attributes = std::move(salvaged.lostAttributes);
    entry.holdsPointers =
        (object.dataset && object.type->holdsPointers()) ||
        std::ranges::any_of(object.attributes, [](const content::Attribute& one) { return one.type->holdsPointers(); });
    settleMet(&entry);
    return entry;
}

Entry& Gatherer::enterHeadless(Address header, const std::optional<format::SymbolTable>& table)
{
    Entry& entry = header.isDefined() ? m_inventory.add(header) : m_inventory.addMade({});
    entry.made = std::make_unique<content::Object>();
    entry.lose(Harm::LostHeader);
    m_salvager.walk().startAfresh();
    if (table)
        takeSymbolTable(entry, *table);
    return entry;
}

bool Gatherer::settleMet(Entry* entry)
{
    for (const Met& met : std::exchange(m_met, {})) {
        if (entry && !met.isDoubtful && met.size > 0)
            m_inventory.claims().push_back(
                {{met.ref.address, met.size}, entry, met.ref.kind == StructureKind::LocalHeapData});
    }
    bool isDamaged = false;
    for (const walk::Damage& damage : m_salvager.walk().damages()) {
        isDamaged |= damage.fault.isDamage();
        // After a flush, the place of a structure may have gone to something else.
        if (damage.fault.isDamage() && damage.fault.where.address < m_scene.file.end() &&
            (damage.fault.isZeroed || !m_scene.isUnfinished))
            m_ends.voids.push_back({damage.fault.where.address,
                                    std::clamp<std::uint64_t>(
                                        damage.size, 1, m_scene.file.end().value - damage.fault.where.address.value)});
    }
    m_salvager.walk().startAfresh();
    return isDamaged;
}

void Gatherer::addLink(Entry& entry, const format::LinkMessage& link)
{
    if (isLinkName(link.name))
        entry.links.push_back({Salvager::linkOf(link)});
    else
        entry.lose(Harm::DamagedLinks);
}

void Gatherer::takeLinks(Entry& entry)
{
    const format::ObjectContent& stored = m_salvager.stored();
    for (const auto& [link, chunk] : stored.links) {
        if (m_salvager.isSound(chunk))
            addLink(entry, link);
        else
            entry.lose(Harm::DamagedLinks);
    }
    if (stored.symbolTable)
        return takeSymbolTable(entry, *stored.symbolTable);
    if (stored.denseLinks.heap.isDefined()) {
        walkDenseLinks(m_salvager.walk(), stored.denseLinks, {stored.header.status().ref},
                       [&](const walk::FoundLink& link) {
                           if (!link.damage)
                               addLink(entry, link.message);
                       });
        TornHeap torn{&entry, stored.denseLinks.heap};
        for (const Met& met : m_met) {
            if (met.ref.kind == StructureKind::FractalHeapDirectBlock && !met.isDoubtful)
                torn.blocks.push_back(met.ref.address);
        }
        torn.isDamaged = settleMet(&entry);
        m_ends.groupParts.insert(torn.heap);
        if (torn.isDamaged || m_scene.isUnfinished)
            m_ends.heaps.push_back(std::move(torn));
    }
    for (const NamedLink& link : entry.links)
        queue(link.target);
}

void Gatherer::takeSymbolTable(Entry& entry, const format::SymbolTable& table)
{
    walk::Walk& walk = m_salvager.walk();
    const std::size_t before = entry.links.size();
    walkSymbolTable(walk, table, {objectHeaderRef(entry.address)}, [&](const walk::FoundLink& link) {
        if (!link.damage)
            addLink(entry, link.message);
    });
    TornGroup torn{&entry};
    torn.hasLostTreeNode = std::ranges::any_of(walk.damages(), [](const walk::Damage& damage) {
        return damage.fault.where.kind == StructureKind::BTree1Node;
    });
    const std::vector<Met> parts = m_met;
    const bool isDamaged = settleMet(&entry);
    m_ends.groupParts.insert(table.heap);

    // The walk passes a name that zeros have cut short, as long as it still sorts.
    if (isDamaged) {
        torn.names = readTrustedNames(walk.reader(), table.heap, m_scene.isUnfinished);
        entry.links.resize(before);
        entry.lose(Harm::DamagedLinks);
    }
    format::SymbolNode node;
    for (const Met& part : parts) {
        if (part.ref.kind != StructureKind::SymbolTableNode)
            continue;
        m_ends.groupParts.insert(part.ref.address);
        if (!isDamaged && !m_scene.isDamaged && !m_scene.isUnfinished)
            continue;
        readSymbolNode(walk.reader(), part.ref, node);
        for (const format::SymbolEntry& symbol : node.entries) {
            if (symbol.tree.isDefined())
                m_cachedTables.try_emplace(symbol.header, format::SymbolTable{symbol.tree, symbol.heap});
        }
        if (isDamaged)
            takeSymbolNode(node, torn, part.isDoubtful);
        if (isDamaged && torn.names.block.bytes.empty() && !node.status.fault)
            torn.namelessNodes.push_back(node);
    }
    if (isDamaged)
        m_ends.groups.push_back(std::move(torn));
    for (const NamedLink& link : entry.links)
        queue(link.target);
}

void Gatherer::takeValues(Entry& entry, content::Array& array)
{
    const format::ObjectContent& stored = m_salvager.stored();
    if (stored.layout->layoutClass == LayoutClass::Compact) {
        array.listStretches(0, array.compactValues.size());
        entry.chunks = array.chunks;
        return;
    }
    if (entry.isChunked) {
        TornIndex torn{&entry, listIndexedChunks(m_scene, m_salvager.walk(), stored, array, entry, m_ends.leads)};
        if (torn.isDamaged || m_scene.isUnfinished) {
            for (const Met& met : m_met)
                (met.isDoubtful ? torn.doubtfulNodes : torn.soundNodes).push_back(met.ref.address);
            m_ends.indexes.push_back(std::move(torn));
        }
        settleMet(&entry);
    } else {
        listContiguous(m_scene, *stored.layout, array, entry);
    }
    m_spent += m_isSearching ? array.storedBytes() : 0;
    m_sifter.sift(array, entry, entry.isChunked && (m_scene.isUnfinished || m_isSearching));
}

void Gatherer::followReferences(const Entry& entry, content::Object& object)
{
    queue(object.type.named, true);
    for (const content::Attribute& attribute : object.attributes)
        queue(attribute.type.named, true);
    std::erase_if(object.attributes,
                  [](const content::Attribute& attribute) { return !attribute.type->holdsReferences; });
    if (object.dataset && object.type->holdsReferences && canRead(object.dataset->array))
        object.dataset->array.chunks = entry.chunks;
    else
        object.dataset.reset();
    const auto follow = [this](const Salvager::Reference& reference) {
        queue(reference.object, true);
        return true;
    };
    findDeadPointers(m_salvager, object, follow, m_scene.room);
}

} // namespace h5loupe::rescue
