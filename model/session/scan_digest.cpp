#include "model/session/scan_digest.h"

#include "model/diagnosis/remote_cost.h"

namespace h5loupe::session
{
namespace
{

using diagnosis::Severity;
using scan::ObjectIndex;

/// False if `worst` was already as bad.
bool worsen(std::optional<Severity>& worst, Severity severity)
{
    if (worst && !isWorse(severity, *worst))
        return false;
    worst = severity;
    return true;
}

void addBadges(ScanDigest& digest, const scan::Scan& scan, ObjectIndex object, Severity severity)
{
    if (object != ObjectIndex::None)
        worsen(digest.badges[scan.at(object).address].own, severity);
    while (object != ObjectIndex::None) {
        object = scan.at(object).parent;
        if (object != ObjectIndex::None && !worsen(digest.badges[scan.at(object).address].below, severity))
            return;
    }
}

/// A finding names one place of many, and their list has a limit.
void markAllDamage(ScanDigest& digest, const scan::Scan& scan)
{
    const auto mark = [&](format::Address address, ObjectIndex owner) {
        digest.marks[address] = Severity::Error;
        addBadges(digest, scan, owner, Severity::Error);
    };
    for (const walk::Damage& damage : scan.damages) {
        if (damage.fault.isDamage())
            mark(damage.fault.where.address, damage.owner);
    }
    for (const scan::Overlap& overlap : scan.overlaps)
        mark(overlap.bytes().start, overlap.culprit.owner);
}

} // namespace

ScanDigest digestOf(const diagnosis::CheckedScan& scan)
{
    ScanDigest digest{.metadataRequests = diagnosis::countMetadataRequests(scan),
                      .wholeness = diagnosis::judgeWholeness(scan.findings)};
    for (const scan::ObjectRow& object : scan.objects) {
        ++digest.objects.at(static_cast<std::size_t>(object.kind));
        if (object.layout == format::LayoutClass::Chunked)
            digest.chunks += object.members;
    }
    for (std::size_t kind = 0; kind < format::structureKindCount; ++kind) {
        const format::Family family = format::infoOf(static_cast<format::StructureKind>(kind)).family;
        digest.familyBytes.at(static_cast<std::size_t>(family)) += scan.space.byKind.at(kind);
    }
    for (const diagnosis::Finding& finding : scan.findings) {
        digest.findings.at(static_cast<std::size_t>(finding.severity())) += 1 + finding.unlisted;
        if (finding.object.address.isDefined())
            addBadges(digest, scan, scan.find(finding.object.address), finding.severity());
        // Errors come first, so the first mark at an address is the worst.
        if (finding.structure && finding.severity() != Severity::Advice)
            digest.marks.emplace(finding.structure->address, finding.severity());
    }
    // Under a writer, the scan also holds faults that a second reading has cleared.
    if (!scan.hasChanged)
        markAllDamage(digest, scan);
    return digest;
}

} // namespace h5loupe::session
