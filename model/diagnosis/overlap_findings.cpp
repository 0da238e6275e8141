#include "model/base/text.h"
#include "model/diagnosis/causes.h"
#include "model/diagnosis/remedy.h"
#include "model/scan/place.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{
namespace
{

/// Naming the chunks takes another walk of the dataset's index.
constexpr std::size_t mostOverlapFindings = 100;

std::vector<ByteRange> mergedRanges(std::span<const scan::Overlap* const> overlaps)
{
    std::vector<ByteRange> ranges;
    for (const scan::Overlap* overlap : overlaps)
        ranges.push_back(overlap->bytes());
    std::ranges::sort(ranges, {}, &ByteRange::start);
    std::vector<ByteRange> merged;
    for (const ByteRange range : ranges) {
        if (merged.empty() || merged.back().end() < range.start)
            merged.push_back(range);
        else
            merged.back().size = std::max(merged.back().end(), range.end()).value - merged.back().start.value;
    }
    return merged;
}

Finding overlapFinding(const Evidence& evidence, std::span<const scan::Overlap* const> overlaps)
{
    const auto& [culprit, victim] = *overlaps.front();
    const ByteRange shared = overlaps.front()->bytes();
    Finding finding{FindingCode::Overlap};
    evidence.attach(finding, culprit.owner);
    finding.structure = scan::findStructure(evidence.file, evidence.scan, culprit, shared.start, evidence.stop);
    finding.message = fmt::format("The {} overlaps {} {} of {}, by {} from {}.", toText(*finding.structure),
                                  victim.kind == culprit.kind ? "another" : "the", infoOf(victim.kind).name,
                                  evidence.nameOf(victim.owner), countOf(shared.size, "byte"), toText(shared.start));
    if (overlaps.size() > 1)
        finding.message += fmt::format(" This object has {} besides.", countOf(overlaps.size() - 1, "overlap"));
    finding.message += " An address or size is wrong, so libhdf5 may return wrong values without an error.";

    if (culprit.kind == StructureKind::Chunk) {
        ChunksInRange chunks = findChunksIn(evidence, culprit.owner, mergedRanges(overlaps));
        finding.lostChunks = chunks.count;
        finding.lostItems = std::move(chunks.ranges);
        finding.message +=
            fmt::format(" This puts in doubt {}{}.", countOf(chunks.count, "chunk"), itemsText(finding.lostItems));
    }
    prescribe(finding,
              culprit.kind == StructureKind::FreeSpace
                  ? "The data can still be read, but the next writer would overwrite it. h5repack makes a clean copy."
                  : "Do not write to the file. Values outside the bytes named can still be read, or copied out with "
                    "h5copy; check those inside against another source.");
    return finding;
}

} // namespace

void diagnoseOverlaps(const Evidence& evidence, std::vector<Finding>& findings)
{
    std::map<scan::ObjectIndex, std::vector<const scan::Overlap*>> byOwner;
    for (const scan::Overlap& overlap : evidence.scan.overlaps)
        byOwner[overlap.culprit.owner].push_back(&overlap);
    std::size_t told = 0;
    for (const auto& entry : byOwner) {
        if (++told <= mostOverlapFindings)
            findings.push_back(overlapFinding(evidence, entry.second));
    }
    if (told > mostOverlapFindings)
        findings.back().message +=
            fmt::format(" Overlaps in {} are not listed.", countOf(told - mostOverlapFindings, "more object"));
}

} // namespace h5loupe::diagnosis
