#include "model/retry/event_place.h"

#include "model/analysis/index_tree.h"
#include "model/base/text.h"

#include <fmt/core.h>

namespace h5loupe::retry
{
namespace
{

std::optional<format::StructureRef> findInScan(const Event& event, const format::File& file, const analysis::Scan* scan,
                                               const std::stop_token& stop)
{
    const auto place = analysis::resolveAddress(file, scan, event.address, stop);
    if (!place || place->ref.address != event.address || place->ref.kind != event.kind)
        return std::nullopt;
    return place->ref;
}

/// A SWMR writer never changes a B-tree node in place: it writes a copy and leaves the old node behind, where no
/// scan finds it. The old node has the context of the `current` one, but for the number of its records, which only
/// its checksum can tell now.
std::optional<format::StructureRef> recoverOldNode(const format::File& file, const format::StructureRef& current,
                                                   format::Address address, const std::stop_token& stop)
{
    constexpr std::uint64_t mostRecordsTried = 2000;
    const auto nodes = analysis::readIndexNodes(file, std::span(&current, 1), stop);
    format::StructureRef old{current.kind, address, current.context};
    const std::uint64_t capacity = nodes.empty() ? 0 : std::min(nodes.front().capacity, mostRecordsTried);
    for (old.context.count = 1; old.context.count <= capacity && !stop.stop_requested(); ++old.context.count) {
        if (analysis::inspect(file, old).checksum == analysis::ChecksumState::Matches)
            return old;
    }
    return std::nullopt;
}

std::optional<format::StructureRef> findInOwner(const Event& event, const format::File& file,
                                                const std::stop_token& stop)
{
    const auto owner = analysis::resolvePath(file, event.owner);
    if (!owner)
        return std::nullopt;
    const bool isTreeNode =
        event.kind == format::StructureKind::BTree2Leaf || event.kind == format::StructureKind::BTree2Internal;
    for (const analysis::ObjectPart& part : analysis::partsOf(file, *owner)) {
        for (const format::StructureRef& node : pathToLastNode(file, part, stop)) {
            if (node.isSameStructure({event.kind, event.address}))
                return node;
            const bool isAlike = isTreeNode && node.kind == event.kind && node.address > event.address;
            if (const auto old = isAlike ? recoverOldNode(file, node, event.address, stop) : std::nullopt)
                return old;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<format::StructureRef> pathToLastNode(const format::File& file, const analysis::ObjectPart& part,
                                                 const std::stop_token& stop)
{
    // Deeper than any sound index, so only a cycle is cut short.
    constexpr std::size_t longestPath = 64;
    std::vector<format::StructureRef> path;
    for (std::vector level{part.ref}; part.isIndex && !level.empty() && path.size() < longestPath;) {
        path.push_back(level.back());
        const auto nodes = analysis::readIndexNodes(file, std::span(&path.back(), 1), stop);
        level = nodes.empty() ? std::vector<format::StructureRef>() : nodes.front().children;
    }
    return path;
}

Result<format::StructureRef> placeOf(const Event& event, const format::File& file, const analysis::Scan* scan,
                                     const std::stop_token& stop)
{
    if (const auto ref = findInScan(event, file, scan, stop))
        return *ref;
    // The block may be newer than the scan, and lie past the end that the file had then.
    const auto reopened = format::File::open(file.path());
    const format::File& latest = reopened ? **reopened : file;
    if (const auto ref = findInOwner(event, latest, stop))
        return *ref;
    if (const auto fresh = analysis::scanFile(latest, stop)) {
        if (const auto ref = findInScan(event, latest, &*fresh, stop))
            return *ref;
    }
    return fail(fmt::format("The file no longer has a {} at {}.", infoOf(event.kind).name, toText(event.address)));
}

} // namespace h5loupe::retry
