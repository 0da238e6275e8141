#include "model/diagnosis/damage_groups.h"

#include <algorithm>
#include <set>

namespace h5loupe::diagnosis
{
namespace
{

using walk::LossKind;

/// One shell line mends no more bytes than this.
constexpr std::size_t mostPatches = 100;

FindingCode findingCodeOf(FaultCode code)
{
    switch (code) {
    case FaultCode::Checksum:
        return FindingCode::Checksum;
    case FaultCode::Signature:
        return FindingCode::Signature;
    case FaultCode::Truncated:
        return FindingCode::Truncated;
    case FaultCode::OutOfRange:
        return FindingCode::OutOfRange;
    case FaultCode::BTreeInvariant:
        return FindingCode::BTreeInvariant;
    case FaultCode::Cycle:
        return FindingCode::Cycle;
    case FaultCode::Limit:
        return FindingCode::Limit;
    case FaultCode::ReadFailed:
        return FindingCode::ReadError;
    case FaultCode::ChangedWhileReading:
        return FindingCode::ChangedWhileReading;
    case FaultCode::Unsupported:
        return FindingCode::Unsupported;
    }
    return FindingCode::Unsupported;
}

std::optional<walk::LossCount> totalLoss(const DamageGroup& group, LossKind kind)
{
    std::optional<walk::LossCount> total;
    for (const walk::Damage& damage : group.damages) {
        if (const auto lost = damage.lost(kind)) {
            const walk::LossCount before = total.value_or(walk::LossCount());
            total = {format::cappedSum(before.count, lost->count), before.isUpperBound || lost->isUpperBound};
        }
    }
    return total;
}

DamagedStructures causeOf(const Evidence& evidence, const DamageGroup& group, std::size_t owners)
{
    const BlamedDamage& first = group.damages.front();
    std::set<Address> places;
    for (const walk::Damage& damage : group.damages)
        places.insert(damage.fault.where.address);
    return {.fault = first.fault,
            .wrongPointer = first.wrongPointer,
            .suspectPointer = !group.zeros && group.damages.size() == 1 ? first.pointedFrom : std::nullopt,
            .zeros = group.zeros,
            .zerosReachEnd = group.zeros && group.zeros->end() >= evidence.end(),
            .structures = places.size(),
            .lastAddress = *places.rbegin(),
            .objects = owners};
}

Loss lossOf(const Evidence& evidence, const DamageGroup& group, const std::set<scan::ObjectIndex>& owners)
{
    Loss loss{totalLoss(group, LossKind::Links), totalLoss(group, LossKind::Chunks),
              totalLoss(group, LossKind::Attributes)};
    loss.isOnlyInDoubt = !isAnyOf(group.damages.front().fault.code, FaultCode::Checksum, FaultCode::Signature,
                                  FaultCode::Truncated, FaultCode::ReadFailed);
    if (owners.size() > 1) {
        for (auto owner = owners.begin(); owner != owners.end() && loss.items.size() < walk::Damage::mostItems; ++owner)
            loss.items.emplace_back(evidence.nameOf(*owner));
        return loss;
    }
    std::vector<walk::LostItem> items;
    for (const walk::Damage& damage : group.damages) {
        const std::size_t room = walk::Damage::mostItems - items.size();
        std::ranges::copy(std::span(damage.lostItems).first(std::min(room, damage.lostItems.size())),
                          std::back_inserter(items));
    }
    if (!loss.chunks)
        std::ranges::sort(items);
    for (const walk::LostItem& item : items)
        loss.add(item);
    return loss;
}

ByHand salvageFor(const Finding& finding)
{
    const StructureKind kind = finding.structure->kind;
    if (finding.code == FindingCode::ChangedWhileReading)
        return ByHand::Nothing;
    if (finding.code == FindingCode::Unsupported)
        return ByHand::UseNewerTool;
    if (finding.code == FindingCode::Limit)
        return ByHand::CopyAroundLimit;
    if (kind == StructureKind::Superblock)
        return ByHand::RestoreSuperblock;
    if (kind == StructureKind::FreeSpaceHeader || kind == StructureKind::FreeSpaceSections)
        return ByHand::DropFreeList;
    if (kind == StructureKind::GlobalHeap)
        return ByHand::CopyAroundGlobalHeap;
    if (finding.loss.chunks)
        return ByHand::ReadInSlices;
    if (finding.loss.links)
        return ByHand::OpenOtherLinks;
    if (finding.loss.attributes)
        return ByHand::CopyWithoutAttributes;
    return kind == StructureKind::ContiguousData ? ByHand::ReadUpToCut : ByHand::RestoreObject;
}

Remedy remedyFor(const Evidence& evidence, const DamageGroup& group, const Finding& finding)
{
    const auto hasRepair = [](const walk::Damage& damage) { return damage.fault.repair.has_value(); };
    if (!std::ranges::all_of(group.damages, hasRepair) || group.damages.size() > mostPatches)
        return salvageFor(finding);
    MendCopy mend = mendedCopyOf(evidence.file.path());
    for (const walk::Damage& damage : group.damages)
        mend.patches.push_back(
            {*damage.fault.repair, damage.fault.repair->address.value + evidence.file.userBlockBytes()});
    return mend;
}

Finding findingOf(const Evidence& evidence, const DamageGroup& group)
{
    const Fault& fault = group.damages.front().fault;
    std::set<scan::ObjectIndex> owners;
    for (const walk::Damage& damage : group.damages)
        owners.insert(damage.owner);
    Finding finding{.code = findingCodeOf(fault.code),
                    .cause = causeOf(evidence, group, owners.size()),
                    .structure = fault.where,
                    .object = owners.size() == 1 ? evidence.nameOf(*owners.begin()) : ObjectName(),
                    .loss = lossOf(evidence, group, owners)};
    finding.remedy = remedyFor(evidence, group, finding);
    return finding;
}

} // namespace

void diagnoseDamage(const Evidence& evidence, std::vector<Finding>& findings)
{
    if (evidence.scan.damages.empty())
        return;
    for (const DamageGroup& group : groupByCause(evidence))
        findings.push_back(findingOf(evidence, group));
}

} // namespace h5loupe::diagnosis
