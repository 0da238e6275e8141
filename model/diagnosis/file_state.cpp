#include "model/diagnosis/file_state.h"

#include "model/diagnosis/library_reach.h"
#include "model/diagnosis/set_findings.h"

#include <set>

namespace h5loupe::diagnosis
{
namespace
{

std::optional<CutFile> findCut(const Evidence& evidence, std::uint64_t datasetsLackingChunks)
{
    const format::Superblock& superblock = evidence.file.superblock();
    std::set<scan::ObjectIndex> objects;
    Address needed = superblock.storedEnd;
    bool isAnythingCut = false;
    for (const walk::Damage& damage : evidence.scan.damages) {
        if (damage.fault.code != FaultCode::Truncated)
            continue;
        isAnythingCut = true;
        needed = std::max({needed, damage.reach,
                           damage.fault.where.address + std::max(damage.size, damage.fault.where.context.count)});
        if (damage.owner != scan::ObjectIndex::None)
            objects.insert(damage.owner);
    }
    const bool isEndInDoubt = superblock.status.isDamaged() && !superblock.status.fault->repair;
    if (!isAnythingCut && (evidence.end() >= superblock.storedEnd || isEndInDoubt))
        return std::nullopt;
    return CutFile{evidence.scan.space.fileBytes, (needed + evidence.file.userBlockBytes()).value,
                   superblock.isOpenForWriting(), objects.size(),
                   evidence.scan.objects.size(),  datasetsLackingChunks};
}

/// Where bytes are missing, a copy that libhdf5 opens would pass off zeros as values.
Remedy copyThatOpens(const Evidence& evidence, const Repairs& repairs, const LibraryReach& reach,
                     const std::optional<CutFile>& cut)
{
    if (reach.opening() == Salvage::Opening::Never)
        return Salvage{.opening = Salvage::Opening::Never};
    if (cut && !cut->isOnlyWrongEnd())
        return rescueOf(evidence.file.path());
    return repairs.mendedCopy();
}

} // namespace

void diagnoseFileState(const Evidence& evidence, const WriterState& writer, const Repairs& repairs,
                       const LibraryReach& reach, std::vector<Finding>& findings)
{
    const format::Superblock& superblock = evidence.file.superblock();
    if (!diagnoseSet(evidence.file, findings))
        return;
    const Closing& closing = writer.closing;
    const std::optional<CutFile> cut = findCut(evidence, writer.datasetsLackingChunks);
    const auto add = [&](FindingCode code, Cause cause) {
        // In a copy with its end moved, unindexed bytes would pass for waste.
        const bool wouldHideData = closing.unindexedBytes > 0 && code != FindingCode::Truncated;
        findings.push_back(
            {.code = code,
             .cause = std::move(cause),
             .structure = superblock.status.ref,
             .remedy = wouldHideData ? rescueOf(evidence.file.path()) : copyThatOpens(evidence, repairs, reach, cut)});
    };
    if (cut)
        add(FindingCode::Truncated, *cut);
    if (closing.hasWriteFlag && !writer.isAtWork)
        add(FindingCode::WriterFlagSet, UnclosedFile{superblock.isOpenForSwmrWriting()});
    if (closing.claimedBytes > 0)
        add(FindingCode::DataPastEof, DataPastEnd{closing.claimedBytes, superblock.storedEnd, evidence.end()});
}

} // namespace h5loupe::diagnosis
