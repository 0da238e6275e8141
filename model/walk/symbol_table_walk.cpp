#include "model/base/text.h"
#include "model/index/address_set.h"
#include "model/system/allocator.h"
#include "model/walk/btree1_walk.h"
#include "model/walk/heap_walk.h"
#include "model/walk/link_walk.h"

#include <fmt/format.h>

namespace h5loupe::walk
{
namespace
{

using Name = std::optional<std::string_view>;

/// A soft link's value is in the heap too, and no name has a slash.
bool mayBeName(std::string_view text)
{
    return text.find('/') == std::string_view::npos;
}

class SymbolTableWalker
{
public:
    SymbolTableWalker(Walk& walk, const format::SymbolTable& table, const Origin& from, const VisitLink& visit)
        : m_walk(walk), m_tree(walk.reader(), table.treeRef(from.holder.context.owner)), m_from(from), m_visit(visit)
    {
        std::tie(m_heap, m_heapOrigin) =
            walkLocalHeap(walk, {StructureKind::LocalHeap, table.heap, {m_tree.root().context.owner}}, from);
    }

    void run()
    {
        BTree1Totals totals =
            walkBTree1(m_walk, m_tree,
                       {.order = [this](Bytes left, Bytes right) { return compareKeys(left, right); },
                        .visitLeaf = std::bind_front(&SymbolTableWalker::queueSymbolNodes, this),
                        .isInUse = [this](Bytes, Bytes upper) { return isLiveName(format::littleEndian(upper)); },
                        .mayEncloseNode = [](Bytes, Bytes) { return false; },
                        .onGap = [this](Damage& damage, Bytes lower,
                                        Bytes upper) { m_gaps.push_back({&damage, nameOf(lower), nameOf(upper)}); }},
                       m_from);
        const std::uint64_t nodeBytes = symbolNodeBytes(m_walk.file());
        m_walk.reader().forEachInAddressOrder(
            m_pending.size(), [&](std::size_t index) { return ByteRange{m_pending[index].address, nodeBytes}; },
            [&](std::size_t index) { visitSymbolNode(m_pending[index]); });
        recoverNames();
        m_walk.announce({m_tree.root(), ObjectIndex::None, m_tree.form(), 0, totals.depth, m_tree.role(), m_links,
                         totals.bytes + m_pending.size() * nodeBytes});
    }

private:
    struct Pending {
        Address address;
        std::size_t origin;
        /// Heap offsets of the keys on either side.
        std::uint64_t lower;
        std::uint64_t upper;
    };

    struct Gap {
        Damage* damage;
        Name lower;
        Name upper;
    };

    Name nameAt(std::uint64_t offset) const
    {
        // Each name is needed a few times; any more, and many entries point to one long text.
        if (m_nameBytes / 32 > m_heap.block.bytes.size() + 65536)
            return std::nullopt;
        const Name name = m_heap.textAt(offset);
        m_nameBytes += name ? name->size() : 0;
        return name && name->empty() && offset != 0 ? std::nullopt : name;
    }
    Name nameOf(Bytes key) const { return key.empty() ? std::nullopt : nameAt(format::littleEndian(key)); }

    std::partial_ordering compareKeys(Bytes left, Bytes right) const
    {
        const Name leftName = nameOf(left);
        const Name rightName = nameOf(right);
        if (m_heapOrigin.isUnsure() || (!leftName && isInHeap(format::littleEndian(left))) ||
            (!rightName && isInHeap(format::littleEndian(right))))
            return std::partial_ordering::unordered;
        // A key outside the heap counts as out of order.
        return leftName && rightName ? *leftName <=> *rightName : std::strong_ordering::greater;
    }

    /// If no name starts at such an offset, the heap is more likely at fault than what points to it.
    bool isInHeap(std::uint64_t offset) const
    {
        return offset > 0 && offset % 8 == 0 && offset < m_heap.block.bytes.size();
    }

    bool isLiveName(std::uint64_t wanted) const
    {
        bool isLive = false;
        m_heap.forEachText(
            [&](std::uint64_t offset, std::string_view text) { isLive |= offset == wanted && mayBeName(text); });
        return isLive;
    }

    void queueSymbolNodes(const index::Node& node, std::size_t first, const Origin& origin)
    {
        m_origins.push_back(origin);
        system::reserveMore(m_pending, node.as<format::BTree1Node>().count);
        m_tree.forEachChild(node, [&](const index::Child& child) {
            if (child.position < first)
                return;
            const Pending pending{child.ref.address, m_origins.size() - 1, format::littleEndian(child.lower),
                                  format::littleEndian(child.upper)};
            if (!pending.address.isDefined() || m_visited.insert(pending.address).second) {
                m_pending.push_back(pending);
                return;
            }
            const Origin lost =
                m_walk.report({FaultCode::Cycle, node.status().ref,
                               phrase("its child {} at {} is in the tree already", child.position, pending.address)},
                              origin);
            m_gaps.push_back({lost.damage, nameAt(pending.lower), nameAt(pending.upper)});
        });
    }

    void visitSymbolNode(const Pending& pending)
    {
        const Origin& from = m_origins[pending.origin];
        if (!m_walk.mayFollow(from))
            return;
        m_tree.read({StructureKind::SymbolTableNode, pending.address, m_tree.root().context}, m_node, nullptr);
        auto& symbols = m_node.as<format::SymbolNode>();
        m_names.clear();
        for (const format::SymbolEntry& entry : symbols.entries)
            m_names.push_back(entry.nameOffset == 0 ? std::nullopt : nameAt(entry.nameOffset));
        if (!m_heapOrigin.isUnsure() && !from.isUnsure())
            checkNames(symbols, pending);
        const Origin origin = m_walk.meet(symbols.status, from);
        if (isNewlyDamaged(origin, from))
            m_gaps.push_back({origin.damage, nameAt(pending.lower), nameAt(pending.upper)});
        for (std::size_t index = 0; index < symbols.entries.size(); ++index)
            passEntry(symbols.entries[index], m_names[index], origin);
    }

    void checkNames(format::SymbolNode& node, const Pending& pending)
    {
        const auto fail = [&](std::string detail) { node.status.fail(FaultCode::BTreeInvariant, std::move(detail)); };
        Name previous = nameAt(pending.lower);
        // Every other key is checked as the last name of the node before.
        if (!previous && &pending == m_pending.data() && m_gaps.empty())
            return fail(fmt::format("its parent's first key has no name at heap offset {}", pending.lower));
        for (std::size_t index = 0; index < m_names.size(); ++index) {
            const Name name = m_names[index];
            const std::uint64_t offset = node.entries[index].nameOffset;
            const bool isInsideName = name && offset % 8 != 0 && m_heap.block.bytes[offset - 1] != 0;
            if ((!name && !isInHeap(offset)) || isInsideName)
                return node.status.fail(FaultCode::OutOfRange,
                                        fmt::format("its entry {} has no name at heap offset {}", index, offset));
            if (name && !mayBeName(*name))
                return node.status.fail(
                    FaultCode::OutOfRange,
                    fmt::format("a link has the name \"{}\", which no path can hold", printable(*name)));
            if (name && previous && *name <= *previous)
                return fail(
                    fmt::format("its link \"{}\" does not sort after \"{}\"", printable(*name), printable(*previous)));
            previous = name;
        }
        // A parent's key is the last name itself, which shows a count that has shrunk.
        if (!previous || m_names.empty() || pending.upper == node.entries.back().nameOffset)
            return;
        if (const std::string_view upper = nameAt(pending.upper).value_or(""); *previous != upper)
            fail(fmt::format("it ends with \"{}\", and its parent's key is \"{}\"", printable(*previous),
                             printable(upper)));
    }

    void passEntry(const format::SymbolEntry& entry, Name name, Origin origin)
    {
        if (!name && origin.isUnsure() && entry.header == Address{0})
            return;
        if (!name && !origin.damage && !m_heapOrigin.damage) {
            const Fault fault{
                FaultCode::Signature, m_heap.status.ref,
                phrase("no name starts at offset {}, where the {} points", entry.nameOffset, origin.holder)};
            m_wipedNames = m_wipedNames ? m_wipedNames : m_walk.report(fault, origin).damage;
            origin.damage = m_wipedNames;
        }
        if (!origin.damage)
            origin.damage = m_heapOrigin.damage;

        format::LinkMessage link;
        link.name = name.value_or("");
        link.target = entry.header;
        if (entry.valueOffset) {
            link = {link.name, LinkKind::Soft, {}, {}, m_heap.textAt(*entry.valueOffset).value_or("")};
            m_usedOffsets.push_back(*entry.valueOffset);
            if (link.path.empty() && !origin.damage) {
                origin = m_walk.report({FaultCode::OutOfRange, origin.holder,
                                        fmt::format("its soft link \"{}\" has no value at heap offset {}",
                                                    printable(link.name), *entry.valueOffset)},
                                       origin);
            }
        }
        m_usedOffsets.push_back(entry.nameOffset);
        ++m_links;
        passLink(m_walk, link, origin, m_visit, !name);
    }

    /// The names of links whose nodes are gone are still in the heap, and each gap's keys say which are its own.
    void recoverNames()
    {
        if (m_gaps.empty() || m_heapOrigin.isUnsure())
            return;
        std::ranges::sort(m_usedOffsets);
        std::ranges::stable_sort(m_gaps, {}, &Gap::lower);
        m_heap.forEachText([&](std::uint64_t offset, std::string_view name) {
            if (std::ranges::binary_search(m_usedOffsets, offset) || !mayBeName(name))
                return;
            const auto after = std::ranges::lower_bound(m_gaps, Name(name), {}, &Gap::lower);
            if (after != m_gaps.begin() && name <= std::prev(after)->upper.value_or(name))
                Walk::lose(std::prev(after)->damage, LossKind::Links, name);
        });
    }

    Walk& m_walk;
    index::SymbolTableIndex m_tree;
    const Origin& m_from;
    const VisitLink& m_visit;
    format::LocalHeapData m_heap;
    Origin m_heapOrigin;
    Damage* m_wipedNames = nullptr;
    std::vector<Pending> m_pending;
    std::vector<Origin> m_origins;
    index::AddressSet m_visited;
    index::Node m_node;
    std::vector<Name> m_names;
    std::vector<Gap> m_gaps;
    std::deque<std::uint64_t> m_usedOffsets;
    std::uint64_t m_links = 0;
    mutable std::uint64_t m_nameBytes = 0;
};

} // namespace

void walkSymbolTable(Walk& walk, const format::SymbolTable& table, const Origin& from, const VisitLink& visit)
{
    if (walk.mayFollow(from))
        SymbolTableWalker(walk, table, from, visit).run();
}

} // namespace h5loupe::walk
