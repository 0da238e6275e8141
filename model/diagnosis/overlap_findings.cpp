#include "model/diagnosis/chunks_in_range.h"
#include "model/format/core/ranges.h"
#include "model/scan/place.h"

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
    return format::joined(std::move(ranges));
}

Finding overlapFinding(const Evidence& evidence, std::span<const scan::Overlap* const> overlaps)
{
    const auto& [culprit, victim] = *overlaps.front();
    const ByteRange shared = overlaps.front()->bytes();
    Finding finding{.code = FindingCode::Overlap,
                    .cause = OverlappingClaims{shared, victim.kind, evidence.nameOf(victim.owner), overlaps.size()},
                    .structure =
                        scan::findStructure(evidence.file, evidence.scan, culprit, shared.start, evidence.stop),
                    .object = evidence.nameOf(culprit.owner),
                    .loss = {.isOnlyInDoubt = true},
                    .remedy = Salvage{culprit.kind == StructureKind::FreeSpace ? Salvage::Rest::AllButFreeSpace
                                                                               : Salvage::Rest::AllButOverlap}};
    if (culprit.kind == StructureKind::Chunk) {
        const ChunksInRange chunks = findChunksIn(evidence, culprit.owner, mergedRanges(overlaps));
        finding.loss.chunks = {chunks.count};
        for (const walk::LostItem& range : chunks.ranges)
            finding.loss.add(range);
    }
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
        findings.back().unlisted = told - mostOverlapFindings;
}

} // namespace h5loupe::diagnosis
