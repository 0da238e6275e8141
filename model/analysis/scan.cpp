#include "model/analysis/scan.h"

#include "model/analysis/diagnosis/diagnosis.h"

#include <set>

namespace h5loupe::analysis
{
namespace
{

std::optional<Scan> scanOnce(const File& file, const std::stop_token& stop, ProgressMeter& progress)
{
    Scan scan;
    Census census = takeCensus(file, scan, stop, progress);
    if (stop.stop_requested())
        return std::nullopt;
    const std::vector<Overlap> overlaps = mapSpace(file, census, scan, stop);
    scan.findings = diagnose(file, scan, census, overlaps, stop);
    return stop.stop_requested() ? std::nullopt : std::optional(std::move(scan));
}

bool isError(const Finding& finding)
{
    return finding.severity() == Severity::Error;
}

/// A writer leaves structures that disagree for a moment, though each is whole. Only what stays wrong is damage.
void keepLastingErrors(const File& file, Scan& scan, const std::stop_token& stop)
{
    const auto keyOf = [](const Finding& finding) {
        return std::pair(finding.code, finding.structure.value_or(StructureRef()).address);
    };
    const std::size_t before = scan.findings.size();
    for (int round = 0; round < 2 && std::ranges::any_of(scan.findings, isError); ++round) {
        const auto reopened = File::open(file.path());
        ProgressMeter silent(0, {});
        const auto again = reopened && (*reopened)->stamp().inode == file.stamp().inode
                               ? scanOnce(**reopened, stop, silent)
                               : std::nullopt;
        if (!again)
            break;
        std::set<std::pair<FindingCode, Address>> lasting;
        std::ranges::transform(again->findings, std::inserter(lasting, lasting.end()), keyOf);
        std::erase_if(scan.findings,
                      [&](const Finding& finding) { return isError(finding) && !lasting.contains(keyOf(finding)); });
    }
    if (scan.findings.size() < before) {
        std::erase_if(scan.findings,
                      [](const Finding& finding) { return finding.code == FindingCode::ChangedWhileReading; });
        scan.findings.insert(std::ranges::find_if_not(scan.findings, isError),
                             passingFaultsFinding(before - scan.findings.size()));
    }
}

} // namespace

std::optional<Scan> scanFile(const File& file, const std::stop_token& stop,
                             const std::function<void(const ScanProgress&)>& onProgress)
{
    ProgressMeter progress(file.fileBytes(), onProgress);
    std::optional<Scan> scan = scanOnce(file, stop, progress);
    if (scan && file.input().stamp() != file.stamp())
        keepLastingErrors(file, *scan, stop);
    return stop.stop_requested() ? std::nullopt : std::move(scan);
}

std::string_view nameOf(IndexForm form)
{
    return std::array{"v1 B-tree", "v2 B-tree", "extensible array", "fixed array"}[static_cast<std::size_t>(form)];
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

} // namespace h5loupe::analysis
