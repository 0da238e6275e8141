#include "model/monitor/event_place.h"

#include "model/base/article.h"
#include "model/base/text.h"
#include "model/browse/index_tree.h"
#include "model/format/btree2/btree2.h"
#include "model/format/file/open_file.h"
#include "model/scan/place.h"

#include <fmt/format.h>

namespace h5loupe::monitor
{
namespace
{

std::optional<format::StructureRef> findInScan(const Event& event, const format::File& file, const scan::Scan* scan,
                                               const std::stop_token& stop)
{
    const auto place = scan::resolveAddress(file, scan, event.address, stop);
    if (!place || place->ref.address != event.address || place->ref.kind != event.kind)
        return std::nullopt;
    return place->ref;
}

/// A SWMR writer never changes a B-tree node in place: it writes a copy and leaves the old node behind, where no
/// scan finds it. The old node has the depth of the `current` one, and only its checksum can tell how many records it
/// holds.
std::optional<format::StructureRef> recoverOldNode(const format::File& file, const format::StructureRef& top,
                                                   const format::StructureRef& current, format::Address address)
{
    format::Reader reader(file);
    const format::BTree2Header header = readBTree2Header(reader, top);
    if (!header.status.isReadable)
        return std::nullopt;
    const format::Block node = reader.read({address, header.nodeSize});
    const auto count = countByChecksum(header, node.bytes, current.context.depth, file.widths());
    if (!count)
        return std::nullopt;
    return header.nodeRef({address, *count}, current.context.depth);
}

std::optional<format::StructureRef> findInOwner(const Event& event, const format::File& file,
                                                const std::stop_token& stop)
{
    const auto owner = browse::resolvePath(file, event.owner);
    if (!owner)
        return std::nullopt;
    const bool isTreeNode =
        event.kind == format::StructureKind::BTree2Leaf || event.kind == format::StructureKind::BTree2Internal;
    for (const browse::ObjectPart& part : browse::partsOf(file, *owner)) {
        for (const format::StructureRef& node : pathToLastNode(file, part, stop)) {
            if (node.isSameStructure({event.kind, event.address}))
                return node;
            const bool isAlike = isTreeNode && node.kind == event.kind;
            if (const auto old = isAlike ? recoverOldNode(file, part.ref, node, event.address) : std::nullopt)
                return old;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<format::StructureRef> pathToLastNode(const format::File& file, const browse::ObjectPart& part,
                                                 const std::stop_token& stop)
{
    // Deeper than any sound index, so only a cycle is cut short.
    constexpr std::size_t longestPath = 64;
    std::vector<format::StructureRef> path;
    for (std::vector level{part.ref}; part.isIndex && !level.empty() && path.size() < longestPath;) {
        path.push_back(level.back());
        const auto nodes = browse::readIndexNodes(file, std::span(&path.back(), 1), stop);
        level = nodes.empty() ? std::vector<format::StructureRef>() : nodes.front().children;
    }
    return path;
}

Result<format::StructureRef> placeOf(const Event& event, const format::File& file, const scan::Scan* scan,
                                     const std::stop_token& stop)
{
    if (const auto ref = findInScan(event, file, scan, stop))
        return *ref;
    // The block may be newer than the scan, and lie past the end that the file had then.
    const auto reopened = format::openFile(file.path());
    const format::File& latest = reopened ? **reopened : file;
    if (const auto ref = findInOwner(event, latest, stop))
        return *ref;
    if (const auto fresh = scan::scanFile(latest, stop)) {
        if (const auto ref = findInScan(event, latest, &*fresh, stop))
            return *ref;
    }
    return fail(
        fmt::format("The file no longer has {} at {}.", withArticle(infoOf(event.kind).name), toText(event.address)));
}

} // namespace h5loupe::monitor
