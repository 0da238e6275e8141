#include "model/walk/btree2_walk.h"

#include "model/base/article.h"
#include "model/base/text.h"
#include "model/format/core/signature.h"
#include "model/index/address_set.h"
#include "model/system/allocator.h"

#include <fmt/format.h>

namespace h5loupe::walk
{
namespace
{

using format::BTree2Node;

class BTree2Walker
{
public:
    BTree2Walker(Walk& walk, const BTree2Task& task)
        : m_walk(walk), m_task(task), m_tree(walk.reader(), task.header, task.context)
    {
    }

    Origin run(const Origin& from)
    {
        checkHeader();
        const Origin origin = m_walk.meet(m_header.status, from);
        m_bytes = m_header.status.size;
        if (origin.isUnsure() && m_task.onGap)
            m_task.onGap(*origin.damage, nullptr, nullptr);
        if (m_header.status.isReadable && m_header.root.address.isDefined()) {
            m_origins.push_back(origin);
            m_tree.forEachChild(m_tree.read(m_tree.root()),
                                [this](const index::Child& root) { m_next.push_back({root.ref, root.records}); });
            while (!m_next.empty())
                visitLevel();
            reportMiscounts();
        } else if (origin.isUnsure()) {
            origin.damage->hidesMore = true;
        }
        if (m_header.status.isReadable || m_header.status.fault->code != FaultCode::Truncated) {
            const bool isKnown = m_header.status.isReadable;
            const format::BTree2Type type = isKnown ? m_header.type : m_task.type;
            m_walk.announce({m_task.header, ObjectIndex::None, index::IndexForm::BTree2,
                             static_cast<std::uint8_t>(type), isKnown ? m_header.depth : std::uint16_t{0}, roleOf(type),
                             isKnown ? m_header.root.allRecords : 0, m_bytes});
        }
        return origin;
    }

private:
    static constexpr std::size_t noBound = ~std::size_t{0};

    struct Pending {
        StructureRef ref;
        /// In and beneath it, by its parent.
        std::uint64_t records = 0;
        /// Positions in m_origins and m_bounds.
        std::size_t origin = 0;
        std::size_t lower = noBound;
        std::size_t upper = noBound;
    };

    struct Miscount {
        Origin parent;
        StructureRef node;
        Phrase detail;
    };

    void checkHeader()
    {
        Status& status = m_header.status;
        if (!status.isReadable)
            return;
        const auto& key = m_tree.recordKey();
        if (useOf(m_header.type) != useOf(m_task.type)) {
            status.fail(FaultCode::BTreeInvariant,
                        fmt::format("it heads {}, where {} should be", withArticle(roleOf(m_header.type)),
                                    withArticle(roleOf(m_task.type))));
        } else if (!key) {
            status.fail(FaultCode::BTreeInvariant,
                        fmt::format("records of {} do not suit {}", countOf(m_header.recordSize, "byte"),
                                    withArticle(roleOf(m_header.type))));
        } else {
            m_key = *key;
            if (m_task.recordSize && m_task.recordSize != m_header.recordSize) {
                status.fail(FaultCode::BTreeInvariant,
                            fmt::format("its records have {}, and by the dataset's header they need {}",
                                        countOf(m_header.recordSize, "byte"), *m_task.recordSize));
            }
            return;
        }
        status.isReadable = false;
    }

    Bytes bound(std::size_t position) const
    {
        return position == noBound ? Bytes() : Bytes(m_bounds).subspan(position, m_header.recordSize);
    }

    void makeRoomForChildren(std::span<const Pending> level)
    {
        // A damaged count must not ask for much more than a sound node has.
        constexpr std::uint64_t mostExpected = 255;
        std::size_t children = 0;
        for (const Pending& pending : level)
            children += pending.ref.context.depth > 0 ? std::min(pending.ref.context.count, mostExpected) + 1 : 0;
        system::reserveMore(m_next, children);
        if (children > m_visited.size())
            m_visited.reserve(m_visited.size() + children + 1);
    }

    void visitLevel()
    {
        const std::vector<Pending> level = std::exchange(m_next, {});
        makeRoomForChildren(level);
        m_walk.reader().forEachInAddressOrder(
            level.size(), [&](std::size_t index) { return ByteRange{level[index].ref.address, m_header.nodeSize}; },
            [&](std::size_t index) { visitNode(level[index]); });
    }

    void visitNode(Pending pending)
    {
        const Origin from = m_origins[pending.origin];
        if (!m_walk.mayFollow(from))
            return;
        index::Node read = m_tree.read(pending.ref);
        auto& node = read.as<BTree2Node>();
        if (node.status.fault && !node.status.fault->repair && node.status.isDamaged())
            explainFailure(node, pending);
        checkOrder(node, pending);
        const Origin origin = m_walk.meet(node.status, from);
        m_bytes += node.status.size;
        if (isNewlyDamaged(origin, from))
            noteLoss(*origin.damage, pending);
        if (!node.status.isReadable)
            return;
        if (m_task.visit)
            m_task.visit(m_tree, read, origin);
        if (!origin.isUnsure())
            checkCount(node, pending, from);
        if (!node.children.empty())
            queueChildren(read, pending, origin);
    }

    /// A node does not know its own depth or record count. If it is whole under other values, its parent is wrong.
    void explainFailure(BTree2Node& node, Pending& pending)
    {
        const std::uint16_t depth = pending.ref.context.depth;
        Fault& fault = *node.status.fault;
        const StructureKind otherKind = depth == 0 ? StructureKind::BTree2Internal : StructureKind::BTree2Leaf;
        if (fault.code == FaultCode::Signature && format::kindWithSignature(node.block.bytes) == otherKind) {
            fault = {FaultCode::BTreeInvariant, fault.where,
                     fmt::format("it is {}, where the tree's depth of {} calls for {}",
                                 depth == 0 ? "an internal node" : "a leaf", m_header.depth,
                                 depth == 0 ? "a leaf" : "an internal node")};
            node.status.isReadable = false;
        } else if (fault.code == FaultCode::Checksum && m_recounts++ < 16) {
            if (const auto count = format::countByChecksum(m_header, node.block.bytes, depth, m_walk.widths()))
                node = readRecounted(pending, *count);
        }
    }

    /// libhdf5 refuses the node, so all that it really holds is lost, whatever its parent counts.
    BTree2Node readRecounted(Pending& pending, std::uint64_t count)
    {
        Fault fault{
            FaultCode::BTreeInvariant, pending.ref,
            fmt::format("it holds {}, and its parent says {}", countOf(count, "record"), pending.ref.context.count)};
        pending.ref.context.count = count;
        if (pending.ref.context.depth == 0)
            pending.records = count;
        m_disagreeWithChild.insert(m_origins[pending.origin].holder.address);
        BTree2Node node = m_tree.read(pending.ref).as<BTree2Node>();
        node.status.fault = std::move(fault);
        return node;
    }

    void checkOrder(BTree2Node& node, const Pending& pending) const
    {
        if (node.count == 0)
            return;
        const auto isOutOfOrder = [this](Bytes first, Bytes second) {
            if (first.empty() || second.empty())
                return false;
            const auto order = m_key.compare(first, second);
            return order > 0 || (order == 0 && !m_key.mayRepeat);
        };
        const std::size_t stray =
            m_key.firstOutOfOrder(node.block.bytes.subspan(BTree2Node::recordsStart), node.count, node.recordSize);
        if (isOutOfOrder(bound(pending.lower), node.record(0)) ||
            (stray == node.count && isOutOfOrder(node.record(node.count - 1), bound(pending.upper))))
            node.status.fail(FaultCode::BTreeInvariant, "its records lie outside the range that its parent gives it");
        else if (stray < node.count)
            node.status.fail(FaultCode::BTreeInvariant,
                             fmt::format("its records {} and {} are out of order", stray - 1, stray));
    }

    void noteLoss(Damage& damage, const Pending& pending) const
    {
        if (m_task.loss)
            damage.loss(*m_task.loss).exact = pending.records;
        if (!m_task.onGap || damage.fault.repair)
            return;
        const index::Record lower = m_tree.decode(bound(pending.lower));
        const index::Record upper = m_tree.decode(bound(pending.upper));
        m_task.onGap(damage, pending.lower == noBound ? nullptr : &lower, pending.upper == noBound ? nullptr : &upper);
    }

    void checkCount(const BTree2Node& node, const Pending& pending, const Origin& from)
    {
        std::uint64_t total = node.count;
        for (const format::NodePointer& child : node.children)
            total = format::cappedSum(total, child.allRecords);
        if (total != pending.records) {
            m_miscounts.push_back({from, node.status.ref,
                                   phrase("it counts {} in and beneath the {}, which itself counts {}",
                                          countOf(pending.records, "record"), node.status.ref, formatCount(total))});
        }
    }

    /// One wrong count in a node makes it disagree with both its parent and a child.
    void reportMiscounts()
    {
        for (const Miscount& miscount : m_miscounts)
            m_disagreeWithChild.insert(miscount.parent.holder.address);
        for (const Miscount& miscount : m_miscounts) {
            if (!m_disagreeWithChild.contains(miscount.node.address))
                m_walk.report({FaultCode::BTreeInvariant, miscount.parent.holder, miscount.detail}, miscount.parent);
        }
    }

    void queueChildren(const index::Node& node, const Pending& pending, const Origin& origin)
    {
        m_visited.insert(pending.ref.address);
        m_origins.push_back(origin);
        const auto keep = [&](Bytes record, std::size_t inherited) {
            if (record.empty() || origin.isUnsure())
                return record.empty() ? inherited : noBound;
            m_bounds.insert(m_bounds.end(), record.begin(), record.end());
            return m_bounds.size() - record.size();
        };
        m_tree.forEachChild(node, [&](const index::Child& child) {
            const Pending next{child.ref, child.records, m_origins.size() - 1, keep(child.lower, pending.lower),
                               keep(child.upper, pending.upper)};
            const Address address = child.ref.address;
            if (!address.isDefined() || m_visited.insert(address).second) {
                m_next.push_back(next);
                return;
            }
            const Origin repeated =
                m_walk.report({FaultCode::Cycle, pending.ref,
                               phrase("its child {} at {} is in the tree already", child.position, address)},
                              origin);
            repeated.damage->hidesMore = true;
            if (isNewlyDamaged(repeated, origin))
                noteLoss(*repeated.damage, next);
        });
    }

    Walk& m_walk;
    const BTree2Task& m_task;
    index::BTree2Index m_tree;
    format::BTree2Header& m_header = m_tree.header();
    format::RecordKey m_key;
    std::vector<Pending> m_next;
    std::vector<Origin> m_origins;
    /// The records of internal nodes, copied so that the reads which hold them can go.
    std::vector<std::uint8_t> m_bounds;
    std::vector<Miscount> m_miscounts;
    index::AddressSet m_visited;
    index::AddressSet m_disagreeWithChild;
    std::uint64_t m_bytes = 0;
    unsigned m_recounts = 0;
};

} // namespace

Origin walkBTree2(Walk& walk, const BTree2Task& task, const Origin& from)
{
    if (!task.header.address.isDefined() || !walk.mayFollow(from))
        return from;
    return BTree2Walker(walk, task).run(from);
}

} // namespace h5loupe::walk
