#include "model/scan/space_map.h"

#include "model/scan/global_heap_search.h"
#include "model/scan/radix_sort.h"

namespace h5loupe::scan
{
namespace
{

std::uint64_t startOfExtent(const Extent& extent)
{
    return extent.bytes.start.value;
}

/// They are sorted, so those that start past the end come last.
void clip(std::vector<Extent>& claims, Address end)
{
    claims.erase(std::ranges::lower_bound(claims, end.value, {}, startOfExtent), claims.end());
    for (Extent& claim : claims) {
        if (claim.bytes.size > end.value - claim.bytes.start.value) [[unlikely]]
            claim.bytes.size = end.value - claim.bytes.start.value;
    }
}

void clipAndSort(std::vector<Extent>& claims, Address end)
{
    radixSort(claims, [](const Extent& extent) { return startOfExtent(extent); });
    clip(claims, end);
}

/// Pairs of positions in the sorted claims.
std::vector<std::pair<std::size_t, std::size_t>> findCollisions(const std::vector<Extent>& claims)
{
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t index = 1, cover = 0; index < claims.size(); ++index) {
        if (claims[index].bytes.start < claims[cover].bytes.end()) [[unlikely]]
            pairs.emplace_back(cover, index);
        if (claims[index].bytes.end() > claims[cover].bytes.end())
            cover = index;
    }
    return pairs;
}

/// Moves the likely culprit of each overlap to the doubtful claims.
void settleOverlaps(std::vector<Extent>& claims, std::vector<Extent>& doubtfulClaims, std::vector<Overlap>& overlaps)
{
    const auto pairs = findCollisions(claims);
    if (pairs.empty())
        return;
    std::vector<std::uint32_t> collisions(claims.size());
    for (const auto& [first, second] : pairs) {
        ++collisions[first];
        ++collisions[second];
    }
    std::vector<std::uint64_t> ends(claims.size());
    std::ranges::transform(claims, ends.begin(), [](const Extent& claim) { return claim.bytes.end().value; });
    radixSort(ends, std::identity());

    // A signature vouches for most metadata. Among the rest, what is in its right place touches its neighbours.
    const auto suspicion = [&](std::size_t index) {
        const Extent& claim = claims[index];
        const bool isUnsigned =
            isAnyOf(claim.kind, StructureKind::Chunk, StructureKind::ContiguousData, StructureKind::FreeSpace,
                    StructureKind::LocalHeapData, StructureKind::HugeObject);
        const int looseEnds = (std::ranges::binary_search(ends, claim.bytes.start.value) ? 0 : 1) +
                              (std::ranges::binary_search(claims, claim.bytes.end().value, {}, startOfExtent) ? 0 : 1);
        return std::tuple(isUnsigned, collisions[index], looseEnds, ~claim.bytes.size, claim.owner);
    };
    std::vector<std::size_t> culprits;
    for (auto [culprit, victim] : pairs) {
        if (suspicion(culprit) < suspicion(victim))
            std::swap(culprit, victim);
        overlaps.push_back({claims[culprit], claims[victim]});
        culprits.push_back(culprit);
    }
    for (const std::size_t culprit : culprits) {
        if (!std::exchange(claims[culprit].isDoubtful, true))
            doubtfulClaims.push_back(claims[culprit]);
    }
    std::erase_if(claims, [](const Extent& claim) { return claim.isDoubtful; });
}

/// Trims sorted claims so that none overlaps an earlier one, and returns the ranges that they leave.
std::vector<ByteRange> tile(std::vector<Extent>& claims, Address end)
{
    std::vector<ByteRange> gaps;
    Address reached{0};
    std::size_t kept = 0;
    for (const Extent& claim : claims) {
        const Address start = std::max(claim.bytes.start, reached);
        const Address claimEnd = claim.bytes.end();
        if (claimEnd <= reached)
            continue;
        if (start > reached)
            gaps.push_back({reached, start.value - reached.value});
        reached = claimEnd;
        Extent& place = claims[kept++];
        if (&place != &claim || start != claim.bytes.start) [[unlikely]]
            place = {{start, claimEnd.value - start.value}, claim.owner, claim.kind, claim.isDoubtful};
    }
    claims.resize(kept);
    if (reached < end)
        gaps.push_back({reached, end.value - reached.value});
    return gaps;
}

/// Adds those parts of the claims that lie in gaps to `fillers`, and returns the gaps that are left.
std::vector<ByteRange> fillGaps(const std::vector<ByteRange>& gaps, std::vector<Extent> claims, Address end,
                                std::vector<Extent>& fillers)
{
    clipAndSort(claims, end);
    tile(claims, end);
    std::vector<ByteRange> left;
    auto claim = claims.begin();
    for (ByteRange gap : gaps) {
        while (gap.size > 0) {
            while (claim != claims.end() && claim->bytes.end() <= gap.start)
                ++claim;
            const bool isClaimed = claim != claims.end() && claim->bytes.start <= gap.start;
            const Address next = claim == claims.end() ? gap.end()
                                 : isClaimed           ? claim->bytes.end()
                                                       : claim->bytes.start;
            const ByteRange piece{gap.start, std::min(next, gap.end()).value - gap.start.value};
            if (isClaimed)
                fillers.push_back({piece, claim->owner, claim->kind, claim->isDoubtful});
            else
                left.push_back(piece);
            gap = {piece.end(), gap.size - piece.size};
        }
    }
    return left;
}

void mergeSorted(std::vector<Extent>& extents, const std::vector<Extent>& more)
{
    std::size_t old = extents.size();
    system::reserveMore(extents, more.size());
    extents.resize(old + more.size());
    for (std::size_t added = more.size(); added > 0;) {
        const std::size_t place = old + added - 1;
        extents[place] =
            old > 0 && extents[old - 1].bytes.start > more[added - 1].bytes.start ? extents[--old] : more[--added];
    }
}

/// The addresses between the members of a split set hold no bytes.
std::vector<ByteRange> gapsWithinMembers(const std::vector<ByteRange>& gaps, const File& file)
{
    const auto addressOf = [&](std::uint64_t offset) {
        return Address{offset - std::min(offset, file.userBlockBytes())};
    };
    std::vector<ByteRange> within;
    for (const ByteRange gap : gaps) {
        for (const source::MemberSet::Member& member : file.source()->set()->members) {
            const Address start = std::max(gap.start, addressOf(member.start));
            if (const Address end = std::min(gap.end(), addressOf(member.start + member.bytes.value_or(0)));
                start < end)
                within.push_back({start, end.value - start.value});
        }
    }
    return within;
}

SpaceTotals totalsOf(const File& file, const std::vector<Extent>& extents, Address end)
{
    SpaceTotals totals{.fileBytes = file.fileBytes() + (end.value - file.end().value),
                       .userBlockBytes = file.userBlockBytes()};
    for (const Extent& extent : extents)
        totals.byKind[static_cast<std::size_t>(extent.kind)] += extent.bytes.size;
    for (std::size_t kind = 0; kind < totals.byKind.size(); ++kind) {
        const format::Family family = infoOf(static_cast<StructureKind>(kind)).family;
        (family == format::Family::Raw           ? totals.rawBytes
         : family == format::Family::Free        ? totals.freeBytes
         : family == format::Family::Unaccounted ? totals.unaccountedBytes
                                                 : totals.metadataBytes) += totals.byKind[kind];
    }
    return totals;
}

} // namespace

void mapSpace(const File& file, WalkResults& walked, Scan& scan, const std::stop_token& stop)
{
    walk::Walk walk(file, stop);
    // Asking for more than there is makes the reader look at the size again, which a writer may have changed.
    walk.reader().holds({file.end(), format::allOnes});
    const Address end = walk.reader().end();

    if (const std::uint64_t live = checkUsedGlobalHeaps(walk, walked); !walked.hidesHeapValues)
        scan.liveHeapBytes = live;
    scan.extents = walked.claims.take();
    clip(scan.extents, end);
    // Taking a wide claim away can lay bare overlaps among those that it covered.
    for (std::size_t round = 0, before = 1; round < 4 && before != scan.overlaps.size(); ++round) {
        before = scan.overlaps.size();
        settleOverlaps(scan.extents, walked.doubtfulClaims, scan.overlaps);
    }
    std::vector<ByteRange> gaps = tile(scan.extents, end);
    if (const source::MemberSet* set = file.source()->set(); set && set->kind == format::SetKind::Split)
        gaps = gapsWithinMembers(gaps, file);

    std::vector<Extent> fillers;
    if (walked.usesGlobalHeaps) {
        FoundHeaps found = findGlobalHeaps(walk, gaps);
        scan.bytesUnsearchedForHeaps = found.unsearchedBytes;
        gaps = fillGaps(gaps, std::move(found.heaps), end, fillers);
    }
    // Where two doubtful claims meet, the smaller is the less likely to rest on a wrong size.
    std::ranges::stable_sort(walked.doubtfulClaims, {},
                             [](const Extent& claim) { return std::pair(claim.bytes.size, claim.owner); });
    gaps = fillGaps(gaps, std::move(walked.doubtfulClaims), end, fillers);
    for (const ByteRange gap : gaps)
        fillers.push_back({gap});
    clipAndSort(fillers, end);
    mergeSorted(scan.extents, fillers);

    scan.space = totalsOf(file, scan.extents, end);
    scan.readCalls += walk.reader().readCalls();
    scan.bytesRead += walk.reader().bytesRead();
    for (walk::Damage& damage : walk.damages()) {
        // The search for heaps also runs into structures whose failed read has been reported.
        const Extent* extent = scan.extentAt(damage.fault.where.address);
        if (damage.fault.where.kind != StructureKind::Unaccounted || !extent || !extent->isDoubtful)
            scan.damages.push_back(std::move(damage));
    }
}

} // namespace h5loupe::scan
