#include "model/walk/btree2_walk.h"

#include "model/base/text.h"
#include "model/index/address_set.h"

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
        : m_walk(walk), m_task(task), m_header(format::readBTree2Header(walk.reader(), task.header))
    {
    }

    Origin run(const Origin& from)
    {
        checkHeader();
        const Origin origin = m_walk.meet(m_header.status, from);
        m_bytes = m_header.status.size;
        if (origin.isUnsure() && m_task.onGap)
            m_task.onGap(*origin.damage, {}, {});
        if (m_header.status.isReadable && m_header.root.address.isDefined()) {
            m_origins.push_back(origin);
            m_next.push_back({m_header.root, 0, noBound, noBound});
            for (int depth = m_header.depth; depth >= 0; --depth)
                visitLevel(static_cast<std::uint16_t>(depth));
            reportMiscounts();
        } else if (origin.isUnsure()) {
            origin.damage->hidesMore = true;
        }
        if (m_header.status.isReadable || m_header.status.fault->code != FaultCode::Truncated) {
            const bool isKnown = m_header.status.isReadable;
            const format::BTree2Type type = isKnown ? m_header.type : m_task.firstType;
            m_walk.announce({m_task.header, ObjectIndex::None, index::IndexForm::BTree2,
                             static_cast<std::uint8_t>(type), isKnown ? m_header.depth : std::uint16_t{0}, roleOf(type),
                             isKnown ? m_header.root.allRecords : 0, m_bytes});
        }
        return origin;
    }

private:
    static constexpr std::size_t noBound = ~std::size_t{0};

    struct Pending {
        format::NodePointer pointer;
        /// Positions in m_origins and m_bounds.
        std::size_t origin;
        std::size_t lower;
        std::size_t upper;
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
        const auto key = recordKeyOf(m_header, m_walk.widths(), m_task.rank);
        if (m_header.type < m_task.firstType || m_header.type > m_task.lastType) {
            status.fail(FaultCode::BTreeInvariant, fmt::format("it heads a {}, where a {} should be",
                                                               roleOf(m_header.type), roleOf(m_task.firstType)));
        } else if (!key) {
            status.fail(FaultCode::BTreeInvariant,
                        fmt::format("records of {} do not suit a {}", countOf(m_header.recordSize, "byte"),
                                    roleOf(m_header.type)));
        } else {
            m_key = *key;
            return;
        }
        status.isReadable = false;
    }

    Bytes bound(std::size_t position) const
    {
        return position == noBound ? Bytes() : Bytes(m_bounds).subspan(position, m_header.recordSize);
    }

    void visitLevel(std::uint16_t depth)
    {
        const std::vector<Pending> level = std::exchange(m_next, {});
        m_walk.reader().forEachInAddressOrder(
            level.size(), [&](std::size_t index) { return ByteRange{level[index].pointer.address, m_header.nodeSize}; },
            [&](std::size_t index) { visitNode(level[index], depth); });
    }

    void visitNode(Pending pending, std::uint16_t depth)
    {
        const Origin from = m_origins[pending.origin];
        if (!m_walk.mayFollow(from))
            return;
        BTree2Node node = readBTree2Node(m_walk.reader(), m_header, m_header.nodeRef(pending.pointer, depth));
        if (node.status.fault && !node.status.fault->repair && node.status.isDamaged())
            explainFailure(node, pending, depth);
        checkOrder(node, pending);
        const Origin origin = m_walk.meet(node.status, from);
        m_bytes += node.status.size;
        if (isNewlyDamaged(origin, from))
            noteLoss(*origin.damage, pending);
        if (!node.status.isReadable)
            return;
        if (m_task.visit)
            m_task.visit(m_header, node, origin);
        if (!origin.isUnsure())
            checkCount(node, pending, from);
        queueChildren(node, pending, origin);
    }

    /// A node does not know its own depth or record count. If it is whole under other values, its parent is wrong.
    void explainFailure(BTree2Node& node, Pending& pending, std::uint16_t depth)
    {
        Fault& fault = *node.status.fault;
        const std::string_view signature = format::asText(node.block.part(0, 4).bytes);
        if (fault.code == FaultCode::Signature && signature == (depth == 0 ? "BTIN" : "BTLF")) {
            fault = {FaultCode::BTreeInvariant, fault.where,
                     fmt::format("it is {}, where the tree's depth of {} calls for {}",
                                 depth == 0 ? "an internal node" : "a leaf", m_header.depth,
                                 depth == 0 ? "a leaf" : "an internal node")};
            node.status.isReadable = false;
        } else if (fault.code == FaultCode::Checksum && m_recounts++ < 16) {
            if (const auto count = format::countByChecksum(m_header, node.block.bytes, depth, m_walk.widths()))
                node = readRecounted(pending, depth, *count);
        }
    }

    /// libhdf5 refuses the node, so all that it really holds is lost, whatever its parent counts.
    BTree2Node readRecounted(Pending& pending, std::uint16_t depth, std::uint64_t count)
    {
        format::NodePointer& pointer = pending.pointer;
        Fault fault{FaultCode::BTreeInvariant, m_header.nodeRef(pointer, depth),
                    fmt::format("it holds {}, and its parent says {}", countOf(count, "record"), pointer.records)};
        pointer.records = count;
        if (depth == 0)
            pointer.allRecords = count;
        m_disagreeWithChild.insert(m_origins[pending.origin].holder.address);
        BTree2Node node = readBTree2Node(m_walk.reader(), m_header, m_header.nodeRef(pointer, depth));
        node.status.fault = std::move(fault);
        return node;
    }

    void checkOrder(BTree2Node& node, const Pending& pending) const
    {
        Bytes previous = bound(pending.lower);
        for (std::size_t index = 0; index <= node.count && node.count > 0; ++index) {
            const Bytes record = index < node.count ? node.record(index) : bound(pending.upper);
            if (!previous.empty() && !record.empty()) {
                if (const auto order = m_key.compare(previous, record); order > 0 || (order == 0 && !m_key.mayRepeat)) {
                    node.status.fail(FaultCode::BTreeInvariant,
                                     index == 0 || index == node.count
                                         ? "its records lie outside the range that its parent gives it"
                                         : fmt::format("its records {} and {} are out of order", index - 1, index));
                    return;
                }
            }
            previous = record;
        }
    }

    void noteLoss(Damage& damage, const Pending& pending) const
    {
        if (m_task.loss)
            damage.loss(*m_task.loss).exact = pending.pointer.allRecords;
        if (m_task.onGap && !damage.fault.repair)
            m_task.onGap(damage, bound(pending.lower), bound(pending.upper));
    }

    void checkCount(const BTree2Node& node, const Pending& pending, const Origin& from)
    {
        std::uint64_t total = node.count;
        for (const format::NodePointer& child : node.children)
            total = format::cappedSum(total, child.allRecords);
        if (total != pending.pointer.allRecords) {
            m_miscounts.push_back(
                {from, node.status.ref,
                 phrase("it counts {} in and beneath the {}, which itself counts {}",
                        countOf(pending.pointer.allRecords, "record"), node.status.ref, formatCount(total))});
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

    void queueChildren(const BTree2Node& node, const Pending& pending, const Origin& origin)
    {
        if (node.children.empty())
            return;
        m_visited.insert(node.status.ref.address);
        m_origins.push_back(origin);
        const std::size_t first = m_bounds.size();
        const Bytes records = node.block.bytes.subspan(BTree2Node::recordsStart, node.count * node.recordSize);
        m_bounds.insert(m_bounds.end(), records.begin(), records.end());
        const auto boundAt = [&](std::size_t index) {
            return origin.isUnsure() ? noBound : first + index * node.recordSize;
        };

        for (std::size_t index = 0; index < node.children.size(); ++index) {
            const Pending child{node.children[index], m_origins.size() - 1,
                                index == 0 ? pending.lower : boundAt(index - 1),
                                index == node.count ? pending.upper : boundAt(index)};
            const Address address = child.pointer.address;
            if (!address.isDefined() || m_visited.insert(address)) {
                m_next.push_back(child);
                continue;
            }
            const Origin repeated = m_walk.report({FaultCode::Cycle, node.status.ref,
                                                   phrase("its child {} at {} is in the tree already", index, address)},
                                                  origin);
            repeated.damage->hidesMore = true;
            if (isNewlyDamaged(repeated, origin))
                noteLoss(*repeated.damage, child);
        }
    }

    Walk& m_walk;
    const BTree2Task& m_task;
    format::BTree2Header m_header;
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
