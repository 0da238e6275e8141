#include "model/browse/index_tree.h"

#include "model/browse/open_index.h"
#include "model/index/address_set.h"

#include <fmt/format.h>

namespace h5loupe::browse
{
namespace
{

struct Visit {
    StructureRef ref;
    /// The position of the parent among all visits.
    std::size_t parent = 0;
};

/// Goes level by level, meeting each node once. `visit` gets the node, its size and its level from the top,
/// and returns false to stop.
template <typename Visitor>
std::vector<Visit> traverseIndex(OpenIndex& index, const StructureRef& top, const Visitor& visit)
{
    std::vector<Visit> visits{{top}};
    index::AddressSet seen;
    if (top.address.isDefined())
        seen.insert(top.address);
    bool goesOn = true;
    std::uint64_t bytesLeft = 4 * index.reader().file().fileBytes();
    for (std::size_t first = 0, level = 0; first < visits.size() && goesOn && level <= format::limits::treeDepth;
         ++level) {
        const std::size_t end = visits.size();
        index.reader().forEachInAddressOrder(
            end - first,
            [&](std::size_t offset) { return ByteRange{visits[first + offset].ref.address, index.likelyNodeBytes()}; },
            [&](std::size_t offset) {
                if (!goesOn)
                    return;
                const auto [node, bytes] = index.readNode(visits[first + offset].ref);
                bytesLeft -= std::min(bytes, bytesLeft);
                for (const StructureRef& child : node.children) {
                    if (seen.insert(child.address))
                        visits.push_back({child, first + offset});
                }
                goesOn = visit(node, bytes, level) && bytesLeft > 0;
            });
        first = end;
    }
    return visits;
}

std::string levelLabel(const IndexNode& node, std::size_t level, bool hasHeader)
{
    if (node.label == "internal")
        return fmt::format("level {}", level - (hasHeader ? 1 : 0));
    if (node.label == "leaf")
        return "leaves";
    if (node.label == "symbols")
        return "symbol nodes";
    const bool isAlone = node.label == "root" || node.label == "header" || level == 1;
    return isAlone ? node.label : node.label + "s";
}

} // namespace

bool isIndexNode(StructureKind kind)
{
    return kind >= StructureKind::BTree1Node && kind <= StructureKind::FixedArrayPage;
}

std::optional<StructureRef> indexTopOf(const File& file, const StructureRef& node)
{
    if (!isIndexNode(node.kind))
        return std::nullopt;
    format::Reader reader(file);
    const StructureRef top = OpenIndex(reader, node).top();
    return top.address.isDefined() ? std::optional(top) : std::nullopt;
}

std::vector<IndexNode> readIndexNodes(const File& file, std::span<const StructureRef> refs, const std::stop_token& stop)
{
    format::Reader reader(file, stop);
    std::vector<IndexNode> nodes(refs.size());
    std::optional<OpenIndex> index;
    reader.forEachInAddressOrder(
        refs.size(), [&](std::size_t place) { return ByteRange{refs[place].address, format::likelyHeaderBytes}; },
        [&](std::size_t place) {
            nodes[place].ref = refs[place];
            if (!isIndexNode(refs[place].kind))
                return;
            if (!index || !index->holds(refs[place]))
                index.emplace(reader, refs[place]);
            nodes[place] = index->readNode(refs[place]).first;
        });
    return nodes;
}

std::vector<StructureRef> pathToNode(const File& file, const StructureRef& top, const StructureRef& node,
                                     const std::stop_token& stop)
{
    if (!isIndexNode(top.kind))
        return {};
    format::Reader reader(file, stop);
    OpenIndex index(reader, top);
    const auto isSought = [&](const StructureRef& ref) { return ref.isSameStructure(node); };
    const std::vector<Visit> visits = traverseIndex(index, top, [&](const IndexNode& met, std::uint64_t, std::size_t) {
        return !isSought(met.ref) && std::ranges::none_of(met.children, isSought);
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
    OpenIndex index(reader, top);
    IndexStatistics statistics{fmt::format("{} ({})", index.role(), index.form()), index.key()};
    if (index.tree()) {
        statistics.splitPercent = index.tree()->splitPercent;
        statistics.mergePercent = index.tree()->mergePercent;
    }
    // An array's blocks of one kind lie at several depths, and are counted together.
    std::map<std::size_t, IndexLevel> levels;
    traverseIndex(index, top, [&](const IndexNode& node, std::uint64_t bytes, std::size_t depth) {
        IndexLevel& level = levels[index.array() ? static_cast<std::size_t>(node.ref.kind) : depth];
        if (level.nodes++ == 0)
            level.label = levelLabel(node, depth, index.tree().has_value());
        level.records += node.records;
        level.capacity += node.capacity;
        level.bytes += bytes;
        if (node.capacity > 0)
            ++statistics.fillHistogram[std::min<std::uint64_t>(node.records * 10 / node.capacity, 9)];
        return true;
    });
    for (auto& entry : levels)
        statistics.levels.push_back(std::move(entry.second));
    return statistics;
}

} // namespace h5loupe::browse
