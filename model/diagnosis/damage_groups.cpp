#include "model/diagnosis/damage_groups.h"

#include "model/diagnosis/chunks_in_range.h"
#include "model/format/core/reader.h"
#include "model/values/zeros.h"

#include <set>

namespace h5loupe::diagnosis
{
namespace
{

/// More of anything than these is a flood.
constexpr std::size_t mostOwnersApart = 8;
constexpr std::size_t mostNeighboursApart = 4;
constexpr std::size_t mostRepeatsApart = 20;
constexpr std::size_t mostGroups = 10'000;

Address addressOf(const BlamedDamage& damage)
{
    return damage.fault.where.address;
}

/// A fault of the disk, which shares no cause with damage to the bytes.
bool isReadFailure(const BlamedDamage& damage)
{
    return damage.fault.code == FaultCode::ReadFailed;
}

class ZeroFinder
{
public:
    explicit ZeroFinder(const Evidence& evidence) : m_reader(evidence.file, evidence.stop), m_end(evidence.end()) {}

    /// The run of zeros around a zero byte, as far as the budget for reading goes.
    ByteRange runAround(Address address)
    {
        Address start = address;
        Address end = address;
        for (std::uint64_t step = firstStep; start.value > 0 && spend(step); step = std::min(2 * step, longestStep)) {
            const std::uint64_t size = std::min(step, start.value);
            const format::Block block = m_reader.read({{start.value - size}, size});
            if (block.bytes.size() < size)
                break;
            const std::uint64_t zeros = values::trailingZeros(block.bytes);
            start.value -= zeros;
            if (zeros < size)
                break;
        }
        for (std::uint64_t step = firstStep; end < m_end && spend(step); step = std::min(2 * step, longestStep)) {
            const format::Block block = m_reader.read({end, step});
            const std::uint64_t zeros = values::leadingZeros(block.bytes);
            end = end + zeros;
            if (zeros < step)
                break;
        }
        return {start, end.value - start.value};
    }

private:
    static constexpr std::uint64_t firstStep = 4096;
    static constexpr std::uint64_t longestStep = 1 << 20;

    bool spend(std::uint64_t bytes)
    {
        m_spent += bytes;
        return m_spent < (std::uint64_t{1} << 30) && !m_reader.isStopped();
    }

    format::Reader m_reader;
    Address m_end;
    std::uint64_t m_spent = 0;
};

/// Where zeros run to the end of the file, the values that lay there are gone too.
void addZeroedValues(const Evidence& evidence, DamageGroup& group)
{
    // The last whole number before the run may end in zeros of its own.
    constexpr std::uint64_t slack = 8;
    const ByteRange run{group.zeros->start + slack, group.zeros->size - std::min(slack, group.zeros->size)};
    std::set<scan::ObjectIndex> seen;
    for (auto extent = evidence.scan.extents.rbegin();
         extent != evidence.scan.extents.rend() && extent->bytes.end() > run.start; ++extent) {
        const bool isChunk = extent->kind == StructureKind::Chunk;
        if ((!isChunk && extent->kind != StructureKind::ContiguousData) || extent->isDoubtful ||
            !seen.insert(extent->owner).second)
            continue;
        walk::Damage damage{.fault = {FaultCode::Signature,
                                      {extent->kind,
                                       extent->bytes.start,
                                       {.owner = evidence.scan.at(extent->owner).address, .count = extent->bytes.size}},
                                      "its values read as zeros"},
                            .owner = extent->owner};
        if (isChunk) {
            ChunksInRange chunks = findChunksIn(evidence, extent->owner, {&run, 1});
            damage.fault.where = chunks.first;
            damage.loss(walk::LossKind::Chunks).reached = chunks.count;
            damage.lostItems = std::move(chunks.ranges);
        }
        group.damages.push_back({std::move(damage)});
    }
}

void blameWrongPointer(const Evidence& evidence, BlamedDamage& damage)
{
    const scan::Extent* extent = damage.pointedFrom ? evidence.scan.extentAt(addressOf(damage)) : nullptr;
    if (!extent || extent->isDoubtful || extent->kind == StructureKind::Unaccounted)
        return;
    damage.wrongPointer = {*damage.pointedFrom, extent->kind, evidence.nameOf(extent->owner)};
    damage.fault.isZeroed = false;
    damage.pointedFrom.reset();
}

/// Moves the damage that lies in runs of zeros to groups of its own.
void takeZeroRuns(const Evidence& evidence, std::vector<BlamedDamage>& damages, std::vector<DamageGroup>& groups)
{
    ZeroFinder finder(evidence);
    std::vector<DamageGroup> runs;
    for (const BlamedDamage& damage : damages) {
        if (damage.fault.isZeroed && (runs.empty() || !runs.back().zeros->contains(addressOf(damage)))) {
            if (const ByteRange run = finder.runAround(addressOf(damage)); run.size >= 32)
                runs.push_back({{}, run});
        }
    }
    std::erase_if(damages, [&](BlamedDamage& damage) {
        const auto run = std::ranges::upper_bound(runs, addressOf(damage), {},
                                                  [](const DamageGroup& group) { return group.zeros->end(); });
        const bool isHit = run != runs.end() &&
                           run->zeros->start < addressOf(damage) + std::max<std::uint64_t>(damage.size, 1) &&
                           damage.fault.isDamage() && !damage.fault.repair && !isReadFailure(damage);
        if (isHit)
            run->damages.push_back(std::move(damage));
        return isHit;
    });
    for (DamageGroup& run : runs) {
        if (run.zeros->end() >= evidence.end())
            addZeroedValues(evidence, run);
        if (!run.damages.empty())
            groups.push_back(std::move(run));
    }
}

bool hasSoundMetadataBetween(const scan::Scan& scan, Address first, Address last)
{
    const scan::Extent* const end = scan.extents.data() + scan.extents.size();
    for (const scan::Extent* extent = scan.extentAt(first); extent && extent != end && extent->bytes.end() <= last;
         ++extent) {
        if (!extent->isDoubtful && isMetadata(infoOf(extent->kind).family))
            return true;
    }
    return false;
}

/// Many spoilt structures with nothing sound between them were overwritten together.
void takeStretches(const scan::Scan& scan, std::vector<BlamedDamage>& damages, std::vector<DamageGroup>& groups)
{
    const auto isSpoilt = [](const BlamedDamage& damage) {
        return damage.fault.isDamage() && damage.fault.code != FaultCode::Truncated && !damage.fault.repair;
    };
    std::vector<BlamedDamage> rest;
    for (auto first = damages.begin(), end = first; first != damages.end(); first = end) {
        ++end;
        while (end != damages.end() && isSpoilt(*first) && isSpoilt(*end) &&
               isReadFailure(*first) == isReadFailure(*end) &&
               !hasSoundMetadataBetween(scan, addressOf(end[-1]), addressOf(*end)))
            ++end;
        const bool isStretch = static_cast<std::size_t>(end - first) > mostNeighboursApart;
        std::move(first, end, std::back_inserter(isStretch ? groups.emplace_back().damages : rest));
    }
    damages = std::move(rest);
}

/// A cause that hits a few objects is told for each of them.
std::vector<DamageGroup> splitByOwner(std::vector<DamageGroup> groups)
{
    std::vector<DamageGroup> split;
    for (DamageGroup& group : groups) {
        std::map<scan::ObjectIndex, DamageGroup> byOwner;
        for (const BlamedDamage& damage : group.damages)
            byOwner[damage.owner].zeros = group.zeros;
        if (byOwner.size() > mostOwnersApart) {
            split.push_back(std::move(group));
            continue;
        }
        for (BlamedDamage& damage : group.damages)
            byOwner[damage.owner].damages.push_back(std::move(damage));
        for (auto& entry : byOwner)
            split.push_back(std::move(entry.second));
    }
    return split;
}

void takeRepeats(std::vector<BlamedDamage> damages, std::vector<DamageGroup>& groups)
{
    std::map<std::pair<FaultCode, scan::ObjectIndex>, std::vector<BlamedDamage>> byKind;
    std::map<FaultCode, std::size_t> totals;
    for (const BlamedDamage& damage : damages)
        ++totals[damage.fault.code];
    for (BlamedDamage& damage : damages) {
        const bool isForWholeFile =
            damage.fault.code == FaultCode::ChangedWhileReading ||
            (damage.fault.code == FaultCode::Unsupported && totals[damage.fault.code] > mostRepeatsApart);
        byKind[{damage.fault.code, isForWholeFile ? scan::ObjectIndex::None : damage.owner}].push_back(
            std::move(damage));
    }
    for (auto& [kind, alike] : byKind) {
        const bool isOne = kind.first == FaultCode::Truncated || kind.first == FaultCode::ChangedWhileReading ||
                           alike.size() > mostRepeatsApart;
        for (std::size_t index = 0; index < alike.size(); ++index) {
            if (index == 0 || (!isOne && addressOf(alike[index]) != addressOf(groups.back().damages.back())))
                groups.emplace_back();
            groups.back().damages.push_back(std::move(alike[index]));
        }
    }
}

} // namespace

std::vector<DamageGroup> groupByCause(const Evidence& evidence)
{
    std::vector<BlamedDamage> damages;
    damages.reserve(evidence.scan.damages.size());
    for (const walk::Damage& damage : evidence.scan.damages)
        damages.push_back({damage});
    std::ranges::stable_sort(damages, {},
                             [](const BlamedDamage& damage) { return std::pair(addressOf(damage), damage.owner); });
    for (BlamedDamage& damage : damages)
        blameWrongPointer(evidence, damage);
    std::vector<DamageGroup> groups;
    takeZeroRuns(evidence, damages, groups);
    takeStretches(evidence.scan, damages, groups);
    groups = splitByOwner(std::move(groups));
    takeRepeats(std::move(damages), groups);
    std::ranges::stable_sort(groups, {}, [](const DamageGroup& group) { return addressOf(group.damages.front()); });

    // Past the limit, each code gets one last finding for all the rest.
    std::map<FaultCode, DamageGroup> rest;
    for (DamageGroup& group : std::span(groups).subspan(std::min(groups.size(), mostGroups))) {
        DamageGroup& last = rest.try_emplace(group.damages.front().fault.code, DamageGroup{.causes = 0}).first->second;
        std::ranges::move(group.damages, std::back_inserter(last.damages));
        ++last.causes;
    }
    groups.resize(std::min(groups.size(), mostGroups));
    for (auto& entry : rest)
        groups.push_back(std::move(entry.second));
    return groups;
}

} // namespace h5loupe::diagnosis
