#include "model/diagnosis/library_reach.h"

#include <set>

namespace h5loupe::diagnosis
{
namespace
{

struct Cut {
    CutFile cause;
    /// Where the file must end for all that is known of it to fit.
    Address neededEnd;
};

std::optional<Cut> findCut(const Evidence& evidence)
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
    return Cut{{evidence.scan.space.fileBytes, (needed + evidence.file.userBlockBytes()).value,
                superblock.isOpenForWriting(), objects.size(), evidence.scan.objects.size()},
               needed};
}

std::optional<DataPastEnd> findDataPastEnd(const Evidence& evidence)
{
    const Address storedEnd = evidence.file.superblock().storedEnd;
    std::uint64_t bytes = 0;
    for (auto extent = evidence.scan.extents.rbegin();
         extent != evidence.scan.extents.rend() && extent->bytes.end() > storedEnd; ++extent) {
        if (extent->kind != StructureKind::Unaccounted && !extent->isDoubtful)
            bytes += extent->bytes.end().value - std::max(storedEnd, extent->bytes.start).value;
    }
    return bytes > 0 ? std::optional(DataPastEnd{bytes, storedEnd, evidence.end()}) : std::nullopt;
}

/// A cut, a write flag and a stale end each keep libhdf5 from mending the others, so one copy sees to them all.
Remedy copyThatOpens(const Evidence& evidence, const Repairs& repairs, const LibraryReach& reach,
                     const std::optional<Cut>& cut, bool hasDataPastEnd)
{
    const format::Superblock& superblock = evidence.file.superblock();
    // A stored end beyond any real file is damage in the superblock, and padding up to it would help nobody.
    if (cut && cut->cause.expectedBytes >= std::uint64_t{1} << 44)
        return ByHand::CorrectStoredEnd;
    if (reach.opening() == Salvage::Opening::Never)
        return Salvage{.opening = Salvage::Opening::Never};
    MendCopy mend = repairs.copyWith(reach.repairsToOpen());
    if (cut && evidence.end() < cut->neededEnd)
        mend.paddedBytes = cut->cause.expectedBytes;
    mend.closes = superblock.hasWriteFlag() || hasDataPastEnd || (cut && superblock.storedEnd < cut->neededEnd);
    return mend;
}

} // namespace

void diagnoseFileState(const Evidence& evidence, const Repairs& repairs, const LibraryReach& reach,
                       std::vector<Finding>& findings)
{
    const format::Superblock& superblock = evidence.file.superblock();
    if (const auto set = evidence.file.partOfSet()) {
        findings.push_back({FindingCode::PartOfSet, MemberOfSet{*set}, superblock.status.ref, {}, {}, ByHand::JoinSet});
        return;
    }
    const std::optional<Cut> cut = findCut(evidence);
    const std::optional<DataPastEnd> pastEnd = findDataPastEnd(evidence);
    const auto add = [&](FindingCode code, Cause cause) {
        findings.push_back({.code = code,
                            .cause = std::move(cause),
                            .structure = superblock.status.ref,
                            .remedy = copyThatOpens(evidence, repairs, reach, cut, pastEnd.has_value())});
    };
    if (cut)
        add(FindingCode::Truncated, cut->cause);
    if (superblock.hasWriteFlag())
        add(FindingCode::WriterFlagSet, UnclosedFile{superblock.isOpenForSwmrWriting()});
    if (pastEnd)
        add(FindingCode::DataPastEof, *pastEnd);
}

} // namespace h5loupe::diagnosis
