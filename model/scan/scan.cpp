#include "model/scan/scan.h"

#include "model/scan/space_map.h"

namespace h5loupe::scan
{

std::optional<Scan> scanFile(const File& file, const std::stop_token& stop, const OnProgress& onProgress,
                             std::span<const Address> unlinked)
{
    ProgressMeter progress(file.fileBytes(), onProgress);
    Scan scan;
    WalkResults walked;
    walkAllObjects(file, unlinked, scan, walked, stop, progress);
    if (!stop.stop_requested())
        mapSpace(file, walked, scan, stop);
    return stop.stop_requested() ? std::nullopt : std::optional(std::move(scan));
}

std::optional<std::string> Scan::pathOf(ObjectIndex index) const
{
    if (index == ObjectIndex::Root)
        return "/";
    std::size_t length = 0;
    ObjectIndex step = index;
    for (; step != ObjectIndex::Root && step != ObjectIndex::None; step = at(step).parent)
        length += 1 + at(step).nameLength;
    if (step == ObjectIndex::None)
        return std::nullopt;
    std::string path(length, '/');
    for (step = index; step != ObjectIndex::Root; step = at(step).parent) {
        length -= 1 + at(step).nameLength;
        nameOf(at(step)).copy(&path[length + 1], at(step).nameLength);
    }
    return path;
}

std::optional<double> Scan::packingRatioOf(ObjectIndex index) const
{
    const auto found = std::ranges::lower_bound(packedDatasets, index, {}, &PackedDataset::object);
    if (found == packedDatasets.end() || found->object != index || at(index).storedBytes == 0)
        return std::nullopt;
    return static_cast<double>(found->plainBytes) / static_cast<double>(at(index).storedBytes);
}

const Extent* Scan::extentAt(Address address) const
{
    const auto after =
        std::ranges::upper_bound(extents, address, {}, [](const Extent& extent) { return extent.bytes.start; });
    return after != extents.begin() && std::prev(after)->bytes.contains(address) ? &*std::prev(after) : nullptr;
}

ObjectIndex Scan::find(Address header) const
{
    if (const Extent* extent = extentAt(header);
        extent && extent->owner != ObjectIndex::None && at(extent->owner).address == header)
        return extent->owner;
    const auto row = std::ranges::find(objects, header, &ObjectRow::address);
    return row == objects.end() || !header.isDefined() ? ObjectIndex::None
                                                       : static_cast<ObjectIndex>(row - objects.begin());
}

} // namespace h5loupe::scan
