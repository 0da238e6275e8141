#include "model/base/text.h"
#include "model/diagnosis/diagnosis.h"

#include <set>

namespace h5loupe::diagnosis
{
namespace
{

Finding fileFinding(const Evidence& evidence, FindingCode code, Cause cause, Remedy remedy)
{
    return {.code = code,
            .cause = std::move(cause),
            .structure = evidence.file.superblock().status.ref,
            .remedy = std::move(remedy)};
}

void diagnoseTruncation(const Evidence& evidence, std::vector<Finding>& findings)
{
    const format::Superblock& superblock = evidence.file.superblock();
    std::set<scan::ObjectIndex> objects;
    Address needed = superblock.storedEnd;
    bool isAnythingCut = false;
    for (const walk::Damage& damage : evidence.scan.damages) {
        if (damage.fault.code != FaultCode::Truncated)
            continue;
        isAnythingCut = true;
        needed = std::max(needed, damage.fault.where.address + std::max(damage.size, damage.fault.where.context.count));
        if (damage.owner != scan::ObjectIndex::None)
            objects.insert(damage.owner);
    }
    const bool isEndInDoubt = superblock.status.isDamaged() && !superblock.status.fault->repair;
    if (!isAnythingCut && (evidence.end() >= superblock.storedEnd || isEndInDoubt))
        return;

    const CutFile cut{evidence.scan.space.fileBytes, (needed + evidence.file.userBlockBytes()).value,
                      superblock.isOpenForWriting(), objects.size(), evidence.scan.objects.size()};
    // A stored end beyond any real file is damage in the superblock, and padding up to it would help nobody.
    const bool isPlausible = cut.expectedBytes < (std::uint64_t{1} << 44);
    findings.push_back(
        fileFinding(evidence, FindingCode::Truncated, cut,
                    isPlausible ? Remedy(copyThatOpens(evidence.file, needed)) : ByHand::CorrectStoredEnd));
}

void diagnoseDataPastEnd(const Evidence& evidence, std::vector<Finding>& findings)
{
    const Address storedEnd = evidence.file.superblock().storedEnd;
    std::uint64_t bytes = 0;
    Address lastEnd;
    for (auto extent = evidence.scan.extents.rbegin();
         extent != evidence.scan.extents.rend() && extent->bytes.end() > storedEnd; ++extent) {
        if (extent->kind == StructureKind::Unaccounted || extent->isDoubtful)
            continue;
        lastEnd = bytes == 0 ? extent->bytes.end() : lastEnd;
        bytes += extent->bytes.end().value - std::max(storedEnd, extent->bytes.start).value;
    }
    if (bytes > 0) {
        findings.push_back(fileFinding(evidence, FindingCode::DataPastEof,
                                       DataPastEnd{bytes, storedEnd, evidence.end()},
                                       copyThatOpens(evidence.file, lastEnd)));
    }
}

} // namespace

void diagnoseFileState(const Evidence& evidence, std::vector<Finding>& findings)
{
    const File& file = evidence.file;
    if (const auto set = file.partOfSet()) {
        findings.push_back(fileFinding(evidence, FindingCode::PartOfSet, MemberOfSet{*set}, ByHand::JoinSet));
        return;
    }
    diagnoseTruncation(evidence, findings);
    if (file.superblock().hasWriteFlag()) {
        findings.push_back(fileFinding(evidence, FindingCode::WriterFlagSet,
                                       UnclosedFile{file.superblock().isOpenForSwmrWriting()},
                                       copyThatOpens(file, {0})));
    }
    diagnoseDataPastEnd(evidence, findings);
}

} // namespace h5loupe::diagnosis
