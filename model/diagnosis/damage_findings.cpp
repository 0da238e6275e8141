#include "model/base/text.h"
#include "model/diagnosis/causes.h"
#include "model/diagnosis/remedy.h"

#include <fmt/format.h>

#include <set>

namespace h5loupe::diagnosis
{
namespace
{

FindingCode findingCodeOf(FaultCode code)
{
    constexpr std::array codes{FindingCode::Checksum,   FindingCode::Signature,      FindingCode::Truncated,
                               FindingCode::OutOfRange, FindingCode::BTreeInvariant, FindingCode::Cycle,
                               FindingCode::Limit,      FindingCode::Truncated,      FindingCode::ChangedWhileReading,
                               FindingCode::Unsupported};
    return codes[static_cast<std::size_t>(code)];
}

std::optional<walk::LossCount> totalLoss(const Cause& cause, walk::LossKind kind)
{
    std::optional<walk::LossCount> total;
    for (const walk::Damage& damage : cause.damages) {
        if (const auto lost = damage.lost(kind)) {
            const walk::LossCount before = total.value_or(walk::LossCount());
            total = {format::cappedSum(before.count, lost->count), before.isUpperBound || lost->isUpperBound};
        }
    }
    return total;
}

std::string extentOfCause(const Evidence& evidence, const Cause& cause, std::size_t owners)
{
    const walk::Damage& first = cause.damages.front();
    std::string text;
    if (first.pointedFrom && !cause.zeros && cause.damages.size() == 1) {
        text += first.fault.where.kind == StructureKind::ObjectHeader
                    ? " Either it was overwritten, or the link to it is wrong."
                    : fmt::format(" Either it was overwritten, or the {} points to the wrong place.",
                                  toText(*first.pointedFrom));
    }
    if (cause.zeros) {
        text += fmt::format(" The file holds only zeros for {} from {}{}.", countOf(cause.zeros->size, "byte"),
                            toText(cause.zeros->start), cause.zeros->end() >= evidence.end() ? " to its end" : "");
    }
    std::set<Address> places;
    for (const walk::Damage& damage : cause.damages)
        places.insert(damage.fault.where.address);
    if (places.size() > 1) {
        text += fmt::format(" The same goes for {}, up to {}{}.", countOf(places.size() - 1, "more structure"),
                            toText(*places.rbegin()), owners > 1 ? ", in " + countOf(owners, "object") : "");
    }
    return text;
}

std::string consequenceOf(const Cause& cause, Finding& finding)
{
    std::string counts;
    constexpr std::array nouns{"link", "chunk", "attribute"};
    for (const walk::LossKind kind : {walk::LossKind::Links, walk::LossKind::Chunks, walk::LossKind::Attributes}) {
        const auto lost = totalLoss(cause, kind);
        if (!lost)
            continue;
        counts += fmt::format("{}{}{}", counts.empty() ? "" : " and ", lost->isUpperBound ? "up to " : "",
                              countOf(lost->count, nouns[static_cast<std::size_t>(kind)]));
        if (kind != walk::LossKind::Attributes)
            (kind == walk::LossKind::Links ? finding.lostLinks : finding.lostChunks) = lost->count;
    }
    const Fault& fault = cause.damages.front().fault;
    const bool isRefused = fault.code <= FaultCode::Truncated;
    std::string text;
    if (isRefused && infoOf(fault.where.kind).family == format::Family::ObjectHeader)
        text += " libhdf5 cannot open the object.";
    if (!counts.empty())
        return text + fmt::format(" {} {}{}.", isRefused ? "This costs" : "This puts in doubt", counts,
                                  itemsText(finding.lostItems));
    return finding.lostItems.empty() ? text : text + fmt::format(" Affected{}.", itemsText(finding.lostItems));
}

std::string_view salvageWords(const Finding& finding, const Cause& cause)
{
    const StructureKind kind = finding.structure->kind;
    if (finding.code == FindingCode::ChangedWhileReading)
        return "Nothing needs mending: a writer was at work on these bytes.";
    if (finding.code == FindingCode::Unsupported)
        return "The bytes are shown, but not checked. They come from a newer library or, where no checksum vouches for "
               "them, are damaged.";
    if (finding.code == FindingCode::Limit)
        return "No real file needs that much, so this is probably damage. Objects with no finding can be copied out "
               "with h5copy.";
    if (kind == StructureKind::Superblock)
        return "libhdf5 needs a whole superblock. Restore the first bytes from another copy; all that is listed here "
               "was read through it as it is.";
    if (kind == StructureKind::FreeSpaceHeader || kind == StructureKind::FreeSpaceSections)
        return "No data depends on this list of free space. Do not write to the file; h5repack makes a clean copy.";
    if (kind == StructureKind::GlobalHeap)
        return "The variable-length values in this heap, such as strings, are lost, and reading them can hang libhdf5. "
               "All other values can be read, or copied out with h5copy.";
    if (finding.lostChunks)
        return "Read the dataset in slices that leave out the elements listed, and write those to a new file. Other "
               "objects can be copied out with h5copy.";
    if (finding.lostLinks)
        return "The other links still open by name, and h5copy copies them out. Each object that h5loupe-cli objects "
               "still lists can be opened by its address (H5Oopen_by_addr) and copied with H5Ocopy.";
    if (totalLoss(cause, walk::LossKind::Attributes))
        return "The object's values and its other attributes can still be read by name. h5copy -f noattr copies it "
               "without attributes.";
    if (kind == StructureKind::ContiguousData)
        return "The elements before those listed can still be read. Other objects can be copied out with h5copy.";
    return "Objects with no finding can be copied out with h5copy. For this one, restore the file from another copy.";
}

void prescribeFor(const Evidence& evidence, const Cause& cause, Finding& finding)
{
    const auto hasRepair = [](const walk::Damage& damage) { return damage.fault.repair.has_value(); };
    if (!std::ranges::all_of(cause.damages, hasRepair) || cause.damages.size() > 100) {
        prescribe(finding, salvageWords(finding, cause));
        return;
    }
    std::vector<RemedyStep> steps;
    steps.reserve(cause.damages.size());
    for (const walk::Damage& damage : cause.damages)
        steps.push_back(stepToRepair(evidence.file, *damage.fault.repair));
    const format::ByteRepair& first = *cause.damages.front().fault.repair;
    prescribe(
        finding,
        fmt::format("One wrong byte explains it: with {:#04x} instead of {:#04x} at {}, the structure is whole again. "
                    "Mend a copy, and nothing is lost:",
                    first.right, first.found, toText(first.address)),
        commandOnCopy(evidence.file.path(), steps));
}

Finding findingOf(const Evidence& evidence, const Cause& cause)
{
    const Fault& fault = cause.damages.front().fault;
    Finding finding{.code = findingCodeOf(fault.code), .structure = fault.where};
    std::set<scan::ObjectIndex> owners;
    for (const walk::Damage& damage : cause.damages)
        owners.insert(damage.owner);
    if (owners.size() == 1) {
        evidence.attach(finding, *owners.begin());
        for (const walk::Damage& damage : cause.damages) {
            const std::size_t room = walk::Damage::mostItems - finding.lostItems.size();
            std::ranges::copy(std::span(damage.lostItems).first(std::min(room, damage.lostItems.size())),
                              std::back_inserter(finding.lostItems));
        }
        if (!totalLoss(cause, walk::LossKind::Chunks))
            std::ranges::sort(finding.lostItems);
    } else {
        for (auto owner = owners.begin(); owner != owners.end() && finding.lostItems.size() < walk::Damage::mostItems;
             ++owner)
            finding.lostItems.push_back(evidence.nameOf(*owner));
    }
    finding.message = toText(fault) + extentOfCause(evidence, cause, owners.size());
    finding.message += consequenceOf(cause, finding);
    prescribeFor(evidence, cause, finding);
    return finding;
}

} // namespace

void diagnoseDamage(const Evidence& evidence, std::vector<Finding>& findings)
{
    if (evidence.scan.damages.empty())
        return;
    for (const Cause& cause : groupByCause(evidence))
        findings.push_back(findingOf(evidence, cause));
}

} // namespace h5loupe::diagnosis
