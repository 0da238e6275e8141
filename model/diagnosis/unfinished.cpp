#include "model/diagnosis/unfinished.h"

#include "model/values/intervals.h"
#include "model/walk/object_walk.h"

#include <algorithm>

namespace h5loupe::diagnosis
{

namespace
{

/// Nothing if it has all its chunks. In a file that is only cut, a dataset that has its last chunk counts as sparse.
std::optional<Finding> findMissingRows(const Evidence& evidence, walk::Walk& walk, const scan::ObjectRow& row,
                                       bool isOnlyCut)
{
    walk.startAfresh();
    walk::ObjectWalk object(walk);
    const format::ObjectContent& dataset = object.open(row.address);
    if (!dataset.isChunked() || !dataset.dataspace || !walk.damages().empty())
        return std::nullopt;
    const index::ChunkGrid grid(dataset);
    if (row.members >= grid.chunks() || grid.chunks() == format::allOnes)
        return std::nullopt;
    std::vector<values::Interval> stored;
    object.walkStorage([&](const walk::FoundChunk& chunk) {
        if (const std::uint64_t ordinal = grid.ordinalOf(chunk.offset); grid.contains(chunk.offset))
            values::append(stored, {ordinal, format::cappedSum(ordinal, chunk.used)});
    });
    const values::Intervals missing = values::without({{0, grid.chunks()}}, values::joined(std::move(stored)));
    if (missing.empty() || (isOnlyCut && missing.back().end != grid.chunks()) ||
        std::ranges::any_of(walk.damages(), &walk::Damage::hidesMore))
        return std::nullopt;
    Finding finding{FindingCode::UnfinishedWrite, MissingRows{grid.chunks()}, objectHeaderRef(row.address),
                    evidence.nameOf(evidence.scan.find(row.address))};
    finding.loss.chunks = {values::numbersIn(missing)};
    for (const values::Interval run : missing)
        finding.loss.add(grid.elementsOf(run.first, run.end - 1));
    return finding;
}

void addMissingRows(const Evidence& evidence, bool isOnlyCut, std::vector<Finding>& findings)
{
    walk::Walk walk(evidence.file, evidence.stop);
    std::size_t listed = 0;
    for (const scan::ObjectRow& row : evidence.scan.objects) {
        auto finding = row.layout == LayoutClass::Chunked && !evidence.stop.stop_requested()
                           ? findMissingRows(evidence, walk, row, isOnlyCut)
                           : std::nullopt;
        if (finding && listed++ < mostObjectsPerAdvice)
            findings.emplace_back(std::move(*finding)).remedy = rescueOf(evidence.file.path());
        else if (finding)
            ++findings.back().unlisted;
    }
}

/// A writer keeps its newest structures in memory, so the file lacks them, or has older ones.
bool isExplainedByWriter(const Finding& finding)
{
    const auto* damage = std::get_if<DamagedStructures>(&finding.cause);
    return isAnyOf(finding.code, FindingCode::UnfinishedWrite, FindingCode::DataPastEof, FindingCode::Truncated) ||
           (damage &&
            (damage->fault.isZeroed || isAnyOf(finding.code, FindingCode::BTreeInvariant, FindingCode::OutOfRange)));
}

} // namespace

std::vector<Finding> diagnoseUnfinished(const Evidence& evidence, const Closing& closing)
{
    const format::Superblock& superblock = evidence.file.superblock();
    std::vector<Finding> findings;
    if (closing.unindexedBytes > 0) {
        findings.push_back(
            {.code = FindingCode::UnfinishedWrite,
             .cause = UnindexedBytes{closing.unindexedBytes, evidence.scan.space.fileBytes, superblock.storedEnd},
             .structure = superblock.status.ref,
             .remedy = rescueOf(evidence.file.path())});
    }
    const bool isCut = evidence.end() < superblock.storedEnd && !evidence.file.partOfSet();
    if (closing.isUnfinished() || isCut)
        addMissingRows(evidence, !closing.isUnfinished(), findings);
    return findings;
}

void allowForLiveWriter(const Evidence& evidence, const system::Writer& writer, std::vector<Finding>& findings)
{
    const format::Superblock& superblock = evidence.file.superblock();
    const bool hasUnwritten = std::erase_if(findings, isExplainedByWriter) > 0;
    findings.insert(findings.begin(),
                    {.code = superblock.hasWriteFlag() ? FindingCode::WriterFlagSet : FindingCode::ChangedWhileReading,
                     .cause = LiveWriter{writer.process, writer.program, hasUnwritten},
                     .structure = superblock.hasWriteFlag() ? std::optional(superblock.status.ref) : std::nullopt,
                     .remedy = ByHand::CheckAgainLater});
}

} // namespace h5loupe::diagnosis
