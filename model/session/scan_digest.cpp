#include "model/session/scan_digest.h"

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

void addBadges(ScanDigest& digest, const diagnosis::CheckedScan& scan, const diagnosis::Finding& finding)
{
    worsen(digest.badges[finding.object.address].own, finding.severity());
    ObjectIndex object = scan.find(finding.object.address);
    while (object != ObjectIndex::None) {
        object = scan.at(object).parent;
        if (object != ObjectIndex::None && !worsen(digest.badges[scan.at(object).address].below, finding.severity()))
            return;
    }
}

} // namespace

ScanDigest digestOf(const diagnosis::CheckedScan& scan)
{
    ScanDigest digest;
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
        ++digest.findings.at(static_cast<std::size_t>(finding.severity()));
        if (finding.object.address.isDefined())
            addBadges(digest, scan, finding);
        // Errors come first, so the first mark at an address is the worst.
        if (finding.structure && finding.severity() != Severity::Advice)
            digest.marks.emplace(finding.structure->address, finding.severity());
    }
    return digest;
}

} // namespace h5loupe::session
