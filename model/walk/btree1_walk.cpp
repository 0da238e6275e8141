#include "model/walk/btree1_walk.h"

#include "model/index/address_set.h"
#include "model/system/allocator.h"

#include <fmt/format.h>

namespace h5loupe::walk
{
namespace
{

using format::BTree1Node;

class BTree1Walker
{
public:
    BTree1Walker(Walk& walk, index::BTree1Index& tree, const BTree1Task& task)
        : m_walk(walk), m_tree(tree), m_task(task)
    {
    }

    BTree1Totals run(const Origin& from)
    {
        m_origins.push_back(from);
        std::vector<Slot> level{{m_tree.root().address, 0}};
        while (!level.empty() && m_walk.mayFollow(from)) {
            m_children.clear();
            m_walk.reader().forEachInAddressOrder(
                level.size(), [&](std::size_t index) { return ByteRange{level[index].address, m_nodeBytes}; },
                [&](std::size_t index) { visitNode(level[index]); });
            if (m_walk.reader().isStopped())
                break;
            checkSiblings(level);
            bridgeGaps(level);
            level = m_level > 0 ? nextLevel(level) : std::vector<Slot>();
            --m_level;
        }
        return m_totals;
    }

private:
    static constexpr std::size_t noKeys = ~std::size_t{0};
    static constexpr int unknownLevel = -1;

    /// A place on one level, in key order. Without an address, it stands for the nodes beneath an unreadable one.
    struct Slot {
        Address address;
        /// Positions in m_origins, and in m_keys of the lower key, which the upper follows.
        std::size_t origin = 0;
        std::size_t keys = noKeys;

        bool isRead = false;
        Damage* damage = nullptr;
        Address left;
        Address right;
        std::size_t firstChild = 0;
        std::size_t childCount = 0;
    };

    Bytes bound(const Slot& slot, std::size_t side) const
    {
        return slot.keys == noKeys ? Bytes() : Bytes(m_keys).subspan(slot.keys + side * m_keyBytes, m_keyBytes);
    }

    [[gnu::always_inline]] std::partial_ordering compare(Bytes left, Bytes right) const
    {
        const auto* numbers = std::get_if<format::RecordKey>(&m_task.order);
        return numbers ? numbers->compare(left, right) : std::get<1>(m_task.order)(left, right);
    }

    StructureRef refOf(Address address) const { return {StructureKind::BTree1Node, address, m_tree.root().context}; }

    void visitNode(Slot& slot)
    {
        const Origin from = m_origins[slot.origin];
        slot.damage = from.damage;
        if (!slot.address.isDefined() || !m_walk.mayFollow(from))
            return;
        index::Node read = m_tree.read(refOf(slot.address));
        auto& node = read.as<BTree1Node>();
        if (node.status.isReadable) {
            checkLevel(node);
            checkKeys(node, slot);
        }
        const Origin origin = m_walk.meet(node.status, from);
        m_totals.bytes += node.status.size;
        slot.damage = origin.damage;
        if (isNewlyDamaged(origin, from) || (origin.damage && slot.address == m_tree.root().address))
            m_task.onGap(*origin.damage, bound(slot, 0), bound(slot, 1));
        if (!node.status.isReadable)
            return;
        slot.isRead = true;
        slot.left = node.left;
        slot.right = node.right;
        slot.firstChild = m_children.size();
        for (std::size_t key = m_level > 0 ? 0 : node.count; m_task.visitBound && key <= node.count; ++key)
            m_task.visitBound(node.key(key), origin);
        visitChildren(read, 0, origin);
        if (slot.address == m_tree.root().address && !origin.damage)
            visitUncountedChildren(read, origin);
        slot.childCount = m_children.size() - slot.firstChild;
    }

    void visitChildren(const index::Node& node, std::size_t first, const Origin& origin)
    {
        if (m_level == 0)
            m_task.visitLeaf(node, first, origin);
        else
            queueChildren(node, first, origin);
    }

    /// No parent's key vouches for a root's count, so only what lies past it shows that it has shrunk.
    void visitUncountedChildren(index::Node& node, const Origin& origin)
    {
        auto& root = node.as<BTree1Node>();
        const std::size_t counted = root.count;
        while (root.hasAddressPastCount() && isChild(root, root.count))
            ++root.count;
        if (root.count == counted)
            return;
        visitChildren(node, counted,
                      m_walk.report({FaultCode::BTreeInvariant, root.status.ref,
                                     fmt::format("it counts {} of the {} children that it holds", counted, root.count)},
                                    origin));
    }

    bool isChild(const BTree1Node& root, std::size_t index) const
    {
        if (!m_walk.reader().holds({root.child(index), 1}) ||
            !std::is_lt(compare(root.key(index), root.key(index + 1))))
            return false;
        if (m_level == 0)
            return m_task.isInUse(root.key(index), root.key(index + 1));
        return index == 0 || m_tree.read(refOf(root.child(index - 1))).as<BTree1Node>().right == root.child(index);
    }

    void checkLevel(BTree1Node& node)
    {
        if (m_level == unknownLevel) {
            m_level = m_totals.depth = rootLevel(node);
            if (node.level == m_level)
                return;
        } else if (node.count == 0) {
            node.status.fail(FaultCode::BTreeInvariant, "it has no children");
            node.status.isReadable = false;
        }
        if (node.level != m_level) {
            node.status.fail(
                FaultCode::BTreeInvariant,
                fmt::format("its level is {}, and its place in the tree is at level {}", node.level, m_level));
            node.level = static_cast<std::uint8_t>(m_level);
        }
    }

    /// Believing a wrong level at the root would put the blame on every child, so the children are asked too.
    std::uint8_t rootLevel(const BTree1Node& root) const
    {
        const auto levelAbove = [&](std::size_t index) -> int {
            const format::Block start = m_walk.reader().read({root.child(index), 6});
            if (start.bytes.size() < 6 || format::littleEndian(start.bytes) == 0)
                return root.level;
            return format::asText(start.bytes).starts_with("TREE") ? start.bytes[5] + 1 : 0;
        };
        int level = root.level;
        // Asking the children of every leaf would read a chunk for each small dataset.
        if (root.count > 1 && (level > 0 || m_task.mayEncloseNode(root.key(0), root.key(1))) &&
            levelAbove(0) == levelAbove(root.count - 1))
            level = levelAbove(0);
        return static_cast<std::uint8_t>(std::min<int>(level, format::limits::treeDepth));
    }

    /// The first key that does not sort after the one before; past the last if there is none.
    std::size_t firstKeyOutOfOrder(const BTree1Node& node) const
    {
        if (const auto* numbers = std::get_if<format::RecordKey>(&m_task.order))
            return numbers->firstOutOfOrder(node.block.bytes.subspan(node.keyOffset(0)), node.count + 1,
                                            node.keyOffset(1) - node.keyOffset(0));
        std::size_t key = 1;
        while (key <= node.count && !std::is_gteq(compare(node.key(key - 1), node.key(key))))
            ++key;
        return key;
    }

    void checkKeys(BTree1Node& node, const Slot& slot) const
    {
        if (const std::size_t stray = firstKeyOutOfOrder(node); stray <= node.count) {
            node.status.fail(FaultCode::BTreeInvariant,
                             fmt::format("its keys {} and {} are out of order", stray - 1, stray));
            return;
        }
        if (slot.keys == noKeys)
            return;
        if (compare(node.key(0), bound(slot, 0)) < 0 || compare(node.key(node.count), bound(slot, 1)) > 0) {
            node.status.fail(FaultCode::BTreeInvariant,
                             phrase("its keys lie outside the range that its parent, the {}, gives it",
                                    m_origins[slot.origin].holder));
        } else if (compare(node.key(node.count), bound(slot, 1)) < 0 && node.hasAddressPastCount()) {
            node.status.fail(FaultCode::BTreeInvariant,
                             fmt::format("its keys end early: it counts {} children, and holds more", node.count));
        }
    }

    void queueChildren(const index::Node& node, std::size_t first, const Origin& origin)
    {
        m_visited.insert(node.status().ref.address);
        const std::size_t ownOrigin = m_origins.size();
        m_origins.push_back(origin);
        system::reserveMore(m_children, node.as<BTree1Node>().count);
        system::reserveMore(m_keys, 2 * m_keyBytes * node.as<BTree1Node>().count);
        m_tree.forEachChild(node, [&](const index::Child& child) {
            if (child.position < first)
                return;
            Slot slot{child.ref.address, ownOrigin, origin.isUnsure() ? noKeys : m_keys.size()};
            for (const Bytes key : {child.lower, child.upper})
                m_keys.insert(m_keys.end(), key.begin(), key.end());
            const bool isNew = slot.address.isDefined() && m_visited.insert(slot.address).second;
            m_children.push_back(isNew ? slot : reportLostChild(node.status().ref, child.position, slot));
        });
    }

    /// Returns the slot that stands for the child.
    Slot reportLostChild(const StructureRef& parent, std::size_t position, const Slot& child)
    {
        const Origin origin = m_origins[child.origin];
        const Origin lost = m_walk.report(
            child.address.isDefined()
                ? Fault{FaultCode::Cycle, parent,
                        phrase("its child {} at {} is in the tree already", position, child.address)}
                : Fault{FaultCode::OutOfRange, parent, fmt::format("its child {} has no address", position)},
            origin);
        lost.damage->hidesMore = true;
        if (isNewlyDamaged(lost, origin))
            m_task.onGap(*lost.damage, bound(child, 0), bound(child, 1));
        m_origins.push_back(lost);
        return {Address(), m_origins.size() - 1};
    }

    void checkSiblings(const std::vector<Slot>& level)
    {
        bool previousWasWrong = false;
        for (std::size_t index = 0; index < level.size(); ++index) {
            const Slot& slot = level[index];
            const auto check = [&](std::string_view side, Address stored, const Slot* neighbour) {
                const Address expected = neighbour ? neighbour->address : Address();
                if (!slot.isRead || slot.damage || stored == expected ||
                    (neighbour && (!neighbour->isRead || neighbour->damage)))
                    return false;
                m_walk.report({FaultCode::BTreeInvariant, refOf(slot.address),
                               phrase("its {} sibling is {}, and the tree has {} there", side, stored,
                                      neighbour ? Phrase(expected) : "none")},
                              {});
                return true;
            };
            // Where a parent has dropped a child, both neighbours say so.
            if (!previousWasWrong)
                check("left", slot.left, index > 0 ? &level[index - 1] : nullptr);
            previousWasWrong = check("right", slot.right, index + 1 < level.size() ? &level[index + 1] : nullptr);
        }
    }

    /// The nodes beneath an unreadable one can still be reached from their neighbours.
    void bridgeGaps(std::vector<Slot>& level)
    {
        if (std::ranges::all_of(level, &Slot::isRead))
            return;
        std::vector<Slot> bridged;
        for (std::size_t index = 0; index < level.size(); ++index) {
            const Slot& gap = level[index];
            const bool hasLeft = !bridged.empty() && bridged.back().isRead;
            const bool hasRight = index + 1 < level.size() && level[index + 1].isRead;
            if (!gap.isRead && gap.damage && (hasLeft || hasRight)) {
                m_origins.push_back({gap.damage->fault.where, gap.damage});
                std::vector<Slot> found = followSiblings(hasLeft ? bridged.back().right : level[index + 1].left,
                                                         hasLeft ? &Slot::right : &Slot::left);
                if (!hasLeft)
                    std::ranges::reverse(found);
                bridged.insert(bridged.end(), found.begin(), found.end());
            }
            bridged.push_back(gap);
        }
        level = std::move(bridged);
    }

    std::vector<Slot> followSiblings(Address next, Address Slot::* direction)
    {
        const std::size_t origin = m_origins.size() - 1;
        std::vector<Slot> found;
        while (next.isDefined() && m_visited.insert(next).second) {
            visitNode(found.emplace_back(Slot{next, origin}));
            next = found.back().*direction;
        }
        return found;
    }

    std::vector<Slot> nextLevel(const std::vector<Slot>& level)
    {
        std::vector<Slot> next;
        system::reserveMore(next, m_children.size());
        for (const Slot& slot : level) {
            const auto children = std::span(m_children).subspan(slot.firstChild, slot.childCount);
            next.insert(next.end(), children.begin(), children.end());
            if (!slot.isRead) {
                next.push_back({Address(), m_origins.size()});
                m_origins.push_back({refOf(slot.address), slot.damage});
            }
        }
        return next;
    }

    Walk& m_walk;
    index::BTree1Index& m_tree;
    const BTree1Task& m_task;
    const std::size_t m_keyBytes = m_tree.kind().keyBytes(m_walk.widths());
    const std::uint64_t m_nodeBytes = m_tree.kind().nodeBytes(m_walk.file());
    int m_level = unknownLevel;
    BTree1Totals m_totals;
    std::vector<Slot> m_children;
    std::vector<Origin> m_origins;
    /// The keys of internal nodes, copied so that the reads which hold them can go.
    std::vector<std::uint8_t> m_keys;
    index::AddressSet m_visited;
};

} // namespace

BTree1Totals walkBTree1(Walk& walk, index::BTree1Index& tree, const BTree1Task& task, const Origin& from)
{
    return BTree1Walker(walk, tree, task).run(from);
}

} // namespace h5loupe::walk
