#include "model/base/text.h"
#include "model/format/core/checksum.h"
#include "model/format/message/without_checksum.h"
#include "model/walk/btree2_walk.h"
#include "model/walk/heap_walk.h"
#include "model/walk/link_walk.h"

#include <fmt/format.h>

namespace h5loupe::walk
{
namespace
{

using format::BTree2Type;
using format::Cursor;

std::uint64_t digestOf(const format::MessageRecord& record)
{
    // An ID has 7 or 8 bytes, and two loads that overlap are quicker than a loop.
    const Bytes id = record.heapId;
    return id.size() < 4 ? 0
                         : format::littleEndian(id.first(4)) + (format::littleEndian(id.last(4)) << 32) +
                               (record.isShared ? 1 : 0);
}

/// Whether its object outlasts the search for the next.
bool staysInMemory(const format::MessageRecord& record)
{
    return !record.isShared && format::HeapObjects::isManaged(record.heapId);
}

/// Walks links or attributes that lie in a fractal heap, with their indexes.
/// `decode` takes a cursor and returns a message with a name; `pass` takes that message and its origin.
template <typename Decode, typename Pass>
class DenseWalker
{
public:
    DenseWalker(Walk& walk, const format::DenseStorage& storage, LossKind loss, const Origin& from, Decode decode,
                Pass pass)
        : m_walk(walk),
          m_storage(storage),
          m_loss(loss),
          m_from(from),
          m_decode(std::move(decode)),
          m_pass(std::move(pass)),
          m_heap(walk.reader(), {StructureKind::FractalHeapHeader, storage.heap, {from.holder.context.owner}})
    {
    }

    /// Returns the number of records in the name index.
    std::uint64_t run()
    {
        const std::size_t damagesBefore = m_walk.damages().size();
        const WalkedHeap walked = walkFractalHeap(m_walk, m_heap, m_from);
        const bool holdsLinks = m_loss == LossKind::Links;
        const BTree2Type nameType = holdsLinks ? BTree2Type::LinkNames : BTree2Type::AttributeNames;
        const BTree2Type orderType = holdsLinks ? BTree2Type::LinkOrder : BTree2Type::AttributeOrder;
        const auto treeAt = [&](Address address) {
            return StructureRef{StructureKind::BTree2Header, address, {m_from.holder.context.owner}};
        };
        const auto noteGap = [this](Damage& damage, const index::Record* lower, const index::Record* upper) {
            m_gaps.emplace(upper ? *upper->as<format::MessageRecord>().hash : ~0U,
                           Gap{&damage, lower ? *lower->as<format::MessageRecord>().hash : 0});
        };
        walkBTree2(m_walk,
                   {treeAt(m_storage.nameIndex),
                    nameType,
                    {.heap = &m_heap, .shared = &m_walk.shared()},
                    m_loss,
                    std::bind_front(&DenseWalker::visitNode, this),
                    noteGap},
                   m_from);
        std::uint64_t ordered = 0;
        const auto countRecords = [&](const index::BTree2Index& tree, const index::Node& node, const Origin&) {
            ordered += tree.fillOf(node).used;
            tree.forEachRecord(node, [this](const index::Record& entry) {
                m_idBalance -= digestOf(entry.as<format::MessageRecord>());
            });
        };
        walkBTree2(m_walk, {.header = treeAt(m_storage.orderIndex), .type = orderType, .visit = countRecords}, m_from);
        const bool isEachWhole = !m_from.damage && m_walk.damages().size() == damagesBefore &&
                                 m_walk.mayFollow(m_from) && !m_walk.file().partOfSet();
        if (isEachWhole)
            compareCounts(treeAt(m_storage.nameIndex), treeAt(m_storage.orderIndex), ordered);
        if (!m_gaps.empty())
            recoverFromHeap(walked);
        return m_records;
    }

private:
    struct Gap {
        Damage* damage;
        std::uint32_t lowestHash;
    };

    /// A writer that dies while it flushes leaves structures that are each whole, but of different ages.
    void compareCounts(const StructureRef& nameIndex, const StructureRef& orderIndex, std::uint64_t ordered)
    {
        const auto report = [&](const StructureRef& index, std::uint64_t records, const std::string& other) {
            const std::string detail = fmt::format("it counts {}, and {}", countOf(records, "record"), other);
            return m_walk.report({FaultCode::BTreeInvariant, index, detail}, m_from).damage;
        };
        // Shared attributes lie in another heap, so the index may count more.
        if (const std::uint64_t objects = m_heap.header().objects; objects > m_records) {
            Damage* damage = report(nameIndex, m_records, "its heap " + countOf(objects, "object"));
            m_gaps.emplace(~0U, Gap{damage, 0});
        } else if (orderIndex.address.isDefined() && ordered != m_records && m_loss == LossKind::Links) {
            report(orderIndex, ordered, "the name index " + formatCount(m_records));
        } else if (orderIndex.address.isDefined() && ordered == m_records && m_idBalance != 0) {
            m_walk.report({FaultCode::BTreeInvariant, orderIndex, "its heap IDs are not those of the name index"},
                          m_from);
        }
    }

    /// Records come in order of hash, so each object is a miss in the processor's cache unless it is asked for early.
    void visitNode(index::BTree2Index& tree, const index::Node& node, const Origin& origin)
    {
        m_records = tree.header().root.allRecords;
        const auto& stored = node.as<format::BTree2Node>();
        m_nodeRecords.clear();
        for (std::size_t index = 0; index < stored.count; ++index) {
            Cursor cursor(stored.record(index), {}, m_status, m_walk.widths());
            m_nodeRecords.emplace_back(MadeInPlace{[&] { return decodeMessageRecord(cursor, tree.header().type); }});
        }
        m_found.clear();
        for (const format::MessageRecord& record : m_nodeRecords) {
            if (!m_walk.mayFollow(origin))
                break;
            m_idBalance += digestOf(record);
            const format::HeapObject& object = m_found.emplace_back(MadeInPlace{[&] { return tree.objectOf(record); }});
            __builtin_prefetch(object.bytes.data());
            // Only shared and compressed objects can add up to more than the file holds.
            if (!record.isShared && !m_heap.header().filters)
                m_walk.spend(object.bytes.size(), origin);
            if (!staysInMemory(record))
                visitRecord(record, object, origin);
        }
        for (std::size_t index = 0; index < m_found.size(); ++index) {
            if (staysInMemory(m_nodeRecords[index]))
                visitRecord(m_nodeRecords[index], m_found[index], origin);
        }
    }

    void visitRecord(const format::MessageRecord& record, const format::HeapObject& object, const Origin& node)
    {
        Origin origin{object.holder ? object.holder->ref : node.holder, node.damage};
        if (object.obstacle && !origin.damage) [[unlikely]] {
            origin.damage = m_walk.damageAt(object.obstacle->ref.address);
            // A huge object's own bytes are first read here.
            if (!origin.damage && !record.isShared && object.obstacle->fault && !m_walk.file().partOfSet())
                origin = m_walk.report(*object.obstacle->fault, origin);
        }
        Status& status = m_status;
        status.ref = object.holder ? object.holder->ref : node.holder;
        status.fault.reset();
        Cursor cursor(object.bytes, object.location, status, m_walk.widths());
        auto message = m_decode(cursor);
        if constexpr (std::is_same_v<decltype(message), format::AttributeMessage>)
            message.order = record.order;
        const bool hashMatches = record.hash == format::lookup3(format::asBytes(message.name));
        if (status.fault || !hashMatches) [[unlikely]] {
            if (node.isUnsure())
                return;
            if (status.fault && status.ref.kind == StructureKind::HugeObject)
                judgeWithoutChecksum(*status.fault);
            if (!object.obstacle)
                origin.damage = reportRecord(record, object.bytes.empty(), status, message.name, node).damage;
            if (!cursor.ok() || (object.obstacle && !hashMatches)) {
                Walk::lose(origin.damage, m_loss, std::nullopt);
                return;
            }
        }
        if (object.heapOffset)
            m_seenOffsets.push_back(*object.heapOffset);
        m_pass(message, origin);
    }

    Origin reportRecord(const format::MessageRecord& record, bool leadsNowhere, const Status& decoded,
                        std::string_view name, const Origin& node)
    {
        if (leadsNowhere) {
            return m_walk.report({FaultCode::OutOfRange, node.holder,
                                  fmt::format("its heap ID {} leads to no object", format::toHex(record.heapId))},
                                 node);
        }
        if (decoded.fault)
            return m_walk.report(*decoded.fault, node);
        return m_walk.report(
            {FaultCode::BTreeInvariant, node.holder,
             fmt::format("its record for \"{}\" has the hash {:#010x}, and that name hashes to {:#010x}",
                         printable(name), *record.hash, format::lookup3(format::asBytes(name)))},
            node);
    }

    /// What a damaged node pointed to is still in the heap, and the hash of its name says which node that was.
    void recoverFromHeap(const WalkedHeap& walked)
    {
        std::ranges::sort(m_seenOffsets);
        for (const format::FractalHeapBlock* block : walked.directBlocks) {
            if (m_walk.reader().isStopped())
                return;
            forEachStoredObject(m_heap.header(), *block, m_walk.widths(), walked.freeSections,
                                [&](const format::Block& bytes, std::uint64_t offset) -> std::size_t {
                                    Status status{block->status.ref};
                                    Cursor cursor(bytes, status, m_walk.widths());
                                    const auto message = m_decode(cursor);
                                    if (status.fault || message.name.empty())
                                        return 0;
                                    const std::uint32_t hash = format::lookup3(format::asBytes(message.name));
                                    const auto gap = m_gaps.lower_bound(hash);
                                    if (gap != m_gaps.end() && gap->second.lowestHash <= hash &&
                                        !std::ranges::binary_search(m_seenOffsets, offset)) {
                                        m_pass(message, Origin{status.ref, gap->second.damage});
                                    }
                                    return cursor.position();
                                });
        }
    }

    Walk& m_walk;
    const format::DenseStorage& m_storage;
    LossKind m_loss;
    const Origin& m_from;
    Decode m_decode;
    Pass m_pass;
    format::HeapObjects m_heap;
    /// Of the node that is being visited, and of its message that is being decoded.
    std::vector<format::MessageRecord> m_nodeRecords;
    std::vector<format::HeapObject> m_found;
    Status m_status;
    /// By the highest hash that each may hold.
    std::map<std::uint32_t, Gap> m_gaps;
    std::deque<std::uint64_t> m_seenOffsets;
    std::uint64_t m_records = 0;
    /// The name index adds each record's digest, and the order index takes it away.
    std::uint64_t m_idBalance = 0;
};

} // namespace

void walkDenseLinks(Walk& walk, const format::DenseStorage& storage, const Origin& from, const VisitLink& visit)
{
    if (!storage.heap.isDefined() || !walk.mayFollow(from))
        return;
    DenseWalker(walk, storage, LossKind::Links, from, format::decodeLink,
                [&](const format::LinkMessage& link, const Origin& origin) { passLink(walk, link, origin, visit); })
        .run();
}

std::uint64_t walkDenseAttributes(Walk& walk, format::ObjectContent& object, const Origin& from,
                                  const VisitAttribute& visit)
{
    if (!object.denseAttributes.heap.isDefined() || !walk.mayFollow(from))
        return 0;
    const format::MessageSource source{walk.shared(), object.namedTypes};
    std::uint64_t passed = 0;
    const std::uint64_t indexed = DenseWalker(
                                      walk, object.denseAttributes, LossKind::Attributes, from,
                                      [&](Cursor& cursor) { return decodeAttribute(cursor, source); },
                                      [&](const format::AttributeMessage& attribute, const Origin& origin) {
                                          ++passed;
                                          Walk::lose(origin.damage, LossKind::Attributes, attribute.name);
                                          visit(attribute, origin);
                                      })
                                      .run();
    return std::max(indexed, passed);
}

} // namespace h5loupe::walk
