#include "model/session/relocation.h"

#include "model/base/enum_table.h"
#include "model/base/text.h"
#include "model/browse/index_tree.h"
#include "model/scan/find_again.h"

#include <algorithm>

namespace h5loupe::session
{
namespace
{

using format::Address;
using format::StructureKind;
using format::StructureRef;

template <typename IsWanted>
std::optional<StructureRef> onlyPart(const format::File& file, Address object, const IsWanted& isWanted)
{
    const std::vector<browse::ObjectPart> parts = browse::partsOf(file, object);
    if (std::ranges::count_if(parts, isWanted) != 1)
        return std::nullopt;
    return std::ranges::find_if(parts, isWanted)->ref;
}

Relocation relocateStructure(const format::File& file, Location location, const scan::Scan* scan,
                             const std::stop_token& stop)
{
    const StructureRef ref = location.place.ref;
    if (const auto found = scan::findAgain(file, scan, ref, stop)) {
        location.place.ref = *found;
        return {location};
    }
    Relocation nearest{{.page = location.page},
                       format::phrase("The file has changed, and the {} is no longer found in it.", ref)};
    const Address owner = location.object();
    if (!owner.isDefined() || ref.kind == StructureKind::ObjectHeader)
        return nearest;

    // A header stands for its whole index or heap, wherever that lies now.
    const bool isHeader =
        isAnyOf(ref.kind, StructureKind::BTree2Header, StructureKind::ExtensibleArrayHeader,
                StructureKind::FixedArrayHeader, StructureKind::FractalHeapHeader, StructureKind::LocalHeap);
    const auto isAlike = [&](const browse::ObjectPart& part) { return part.ref.kind == ref.kind; };
    if (const auto moved = isHeader ? onlyPart(file, owner, isAlike) : std::nullopt) {
        location.place = {*moved};
        return {location};
    }
    const auto index =
        browse::isIndexNode(ref.kind) ? onlyPart(file, owner, std::mem_fn(&browse::ObjectPart::isIndex)) : std::nullopt;
    if (!index && !location.path && !scan::findAgain(file, scan, format::objectHeaderRef(owner), stop))
        return nearest;
    nearest.location = {location.page, {index.value_or(format::objectHeaderRef(owner))}, location.path};
    return nearest;
}

/// The deepest object that is left on the way to a path that is gone.
Relocation nearestAbove(const format::File& file, const Location& gone)
{
    std::vector<std::string_view> above;
    const std::string_view path = *gone.path;
    for (std::size_t slash = path.find('/', 1); slash != std::string_view::npos; slash = path.find('/', slash + 1))
        above.push_back(path.substr(0, slash));
    const auto firstGone = std::ranges::partition_point(
        above, [&](std::string_view each) { return browse::resolvePath(file, each).has_value(); });
    const std::string_view left = firstGone == above.begin() ? "/" : *std::prev(firstGone);
    // A writer may have been at work again.
    const Result<Address> object = browse::resolvePath(file, left);
    Location location =
        object ? locationOfObject(*object, std::string(left)) : locationOfObject(file.superblock().root, "/");
    location.page = gone.page;
    return {location, format::phrase("The file has changed, and {} is no longer found in it.", printable(path))};
}

std::optional<Location> findLink(const format::File& file, const Location& location, const std::stop_token& stop)
{
    const std::string& path = *location.path;
    const Result<Address> group = browse::resolvePath(file, path.substr(0, path.size() - location.link->name.size()));
    if (!group)
        return std::nullopt;
    const std::vector<browse::Link> links = browse::listLinks(file, *group, stop).links;
    const auto link = std::ranges::find(links, location.link->name, &browse::Link::name);
    if (link == links.end())
        return std::nullopt;
    Location found = locationOfLink(*group, *link, path);
    found.page = location.page;
    return found;
}

} // namespace

Relocation relocate(const format::File& file, Location location, const Trust& trust, const std::stop_token& stop)
{
    if (location.link) {
        const std::optional<Location> link = findLink(file, location, stop);
        return link ? Relocation{*link} : nearestAbove(file, location);
    }
    const Result<Address> object = location.path ? browse::resolvePath(file, *location.path) : location.object();
    if (!object)
        return nearestAbove(file, location);
    const bool hasMoved = std::exchange(location.place.ref.context.owner, *object) != *object;
    if (location.path && location.place.ref.kind == StructureKind::ObjectHeader) {
        if (hasMoved)
            location.place = {format::objectHeaderRef(*object)};
        return {location};
    }
    if (trust.isStructureFresh && !hasMoved)
        return {location};
    return relocateStructure(file, std::move(location), trust.scan, stop);
}

} // namespace h5loupe::session
