#include "model/browse/index_tree.h"

#include "model/index/address_set.h"
#include "model/index/btree2_index.h"
#include "model/index/open_index.h"

#include <fmt/format.h>

namespace h5loupe::browse
{
namespace
{

using index::NodeRole;

IndexNode outlineOf(const index::Index& index, const index::Node& node)
{
    const format::Status& status = node.status();
    const index::NodeFill fill = index.fillOf(node);
    IndexNode outline{status.ref, fill.role, fill.used, fill.capacity};
    index.forEachChild(node, [&](const index::Child& child) {
        if (child.isWritten && child.ref.address.isDefined() && !child.ref.isSameStructure(status.ref))
            outline.children.push_back(child.ref);
    });
    if (status.fault && status.fault->code != FaultCode::ChangedWhileReading)
        outline.fault = status.fault;
    return outline;
}

struct Visit {
    StructureRef ref;
    std::uint64_t bytes = 0;
    /// The position of the parent among all visits.
    std::size_t parent = 0;
};

/// Goes level by level, meeting each node once. `visit` gets the node and its level from the top, and returns false to
/// stop.
template <typename Visitor>
std::vector<Visit> traverseIndex(index::Index& index, const StructureRef& top, const Visitor& visit)
{
    std::vector<Visit> visits{{top}};
    index::AddressSet seen{top.address};
    index::Node node;
    bool goesOn = true;
    std::uint64_t bytesLeft = 4 * index.reader().file().fileBytes();
    for (std::size_t first = 0, level = 0; first < visits.size() && goesOn && level <= format::limits::treeDepth;
         ++level) {
        const std::size_t end = visits.size();
        index.reader().forEachInAddressOrder(
            end - first,
            [&](std::size_t offset) {
                return ByteRange{visits[first + offset].ref.address, visits[first + offset].bytes};
            },
            [&](std::size_t offset) {
                if (!goesOn)
                    return;
                index.read(visits[first + offset].ref, node, nullptr);
                bytesLeft -= std::min(node.status().size, bytesLeft);
                index.forEachChild(node, [&](const index::Child& child) {
                    if (child.isWritten && child.ref.address.isDefined() && seen.insert(child.ref.address).second)
                        visits.push_back({child.ref, child.bytes, first + offset});
                });
                goesOn = visit(node, level) && bytesLeft > 0;
            });
        first = end;
    }
    return visits;
}

/// An array's blocks of one kind lie at several depths, and are counted together.
std::size_t rowOf(NodeRole role, std::size_t level)
{
    constexpr std::array arrayRows{NodeRole::Header, NodeRole::IndexBlock, NodeRole::SuperBlock, NodeRole::DataBlock,
                                   NodeRole::Page};
    const auto* row = std::ranges::find(arrayRows, role);
    return row == arrayRows.end() ? level : static_cast<std::size_t>(row - arrayRows.begin());
}

std::string rowLabel(index::IndexForm form, NodeRole role, std::size_t level)
{
    switch (role) {
    case NodeRole::Internal:
        return fmt::format("level {}", level - (form == index::IndexForm::BTree2 ? 1 : 0));
    case NodeRole::Leaf:
        return "leaves";
    case NodeRole::Symbols:
        return "symbol nodes";
    default:
        const bool isAlone = isAnyOf(role, NodeRole::Header, NodeRole::Root) || level == 1;
        return fmt::format("{}{}", nameOf(role), isAlone ? "" : "s");
    }
}

} // namespace

bool isIndexNode(StructureKind kind)
{
    return index::formOf(kind).has_value();
}

std::optional<StructureRef> indexTopOf(const File& file, const StructureRef& node)
{
    if (!isIndexNode(node.kind))
        return std::nullopt;
    format::Reader reader(file);
    const StructureRef top = index::OpenIndex(reader, node)->root();
    return top.address.isDefined() ? std::optional(top) : std::nullopt;
}

std::vector<IndexNode> readIndexNodes(const File& file, std::span<const StructureRef> refs, const std::stop_token& stop)
{
    format::Reader reader(file, stop);
    std::vector<IndexNode> nodes(refs.size());
    std::optional<index::OpenIndex> open;
    reader.forEachInAddressOrder(
        refs.size(), [&](std::size_t place) { return ByteRange{refs[place].address, format::likelyHeaderBytes}; },
        [&](std::size_t place) {
            if (isIndexNode(refs[place].kind)) {
                if (!open || !open->holds(refs[place]))
                    open.emplace(reader, refs[place]);
                index::Index& index = **open;
                nodes[place] = outlineOf(index, index.read(refs[place]));
            }
            nodes[place].ref = refs[place];
        });
    return nodes;
}

std::vector<StructureRef> pathToNode(const File& file, const StructureRef& top, const StructureRef& node,
                                     const std::stop_token& stop)
{
    if (!isIndexNode(top.kind))
        return {};
    format::Reader reader(file, stop);
    const index::OpenIndex index(reader, top);
    const auto isSought = [&](const StructureRef& ref) { return ref.isSameStructure(node); };
    const std::vector<Visit> visits = traverseIndex(*index, top, [&](const index::Node& met, std::size_t) {
        bool isFound = isSought(met.status().ref);
        index->forEachChild(met, [&](const index::Child& child) { isFound |= isSought(child.ref); });
        return !isFound;
    });
    const auto found = std::ranges::find_if(visits, isSought, &Visit::ref);
    if (found == visits.end())
        return {};
    std::vector<StructureRef> path{found->ref};
    for (const Visit* visit = &*found; visit != visits.data(); visit = &visits[visit->parent])
        path.push_back(visits[visit->parent].ref);
    std::ranges::reverse(path);
    return path;
}

IndexStatistics measureIndex(const File& file, const StructureRef& top, const std::stop_token& stop)
{
    if (!isIndexNode(top.kind))
        return {};
    format::Reader reader(file, stop);
    const index::OpenIndex index(reader, top);
    IndexStatistics statistics{fmt::format("{} ({})", index->role(), nameOf(index->form())), index->key()};
    if (const auto* tree = dynamic_cast<const index::BTree2Index*>(&*index)) {
        statistics.splitPercent = tree->header().splitPercent;
        statistics.mergePercent = tree->header().mergePercent;
    }
    std::map<std::size_t, IndexLevel> levels;
    traverseIndex(*index, top, [&](const index::Node& node, std::size_t depth) {
        const index::NodeFill fill = index->fillOf(node);
        IndexLevel& level = levels[rowOf(fill.role, depth)];
        if (level.nodes++ == 0)
            level.label = rowLabel(index->form(), fill.role, depth);
        level.records += fill.used;
        level.capacity += fill.capacity;
        level.bytes += node.status().size;
        if (fill.capacity > 0)
            ++statistics.fillHistogram[std::min<std::uint64_t>(fill.used * 10 / fill.capacity, 9)];
        return true;
    });
    for (auto& entry : levels)
        statistics.levels.push_back(std::move(entry.second));
    return statistics;
}

} // namespace h5loupe::browse
