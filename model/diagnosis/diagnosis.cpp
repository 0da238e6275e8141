#include "model/diagnosis/diagnosis.h"

#include "model/diagnosis/file_state.h"
#include "model/diagnosis/library_reach.h"
#include "model/diagnosis/unfinished.h"

#include <algorithm>

namespace h5loupe::diagnosis
{

ObjectName Evidence::nameOf(scan::ObjectIndex object) const
{
    return object == scan::ObjectIndex::None ? ObjectName() : ObjectName{scan.at(object).address, scan.pathOf(object)};
}

std::vector<Finding> diagnose(const Evidence& evidence)
{
    std::vector<Finding> findings;
    const Repairs repairs(evidence);
    const LibraryReach reach(evidence, repairs);
    const Closing closing = examineClosing(evidence);
    const auto liveWriter = closing.isUnfinished() ? system::findWriter(evidence.file.stamp()) : std::nullopt;
    const std::vector<Finding> unfinished = diagnoseUnfinished(evidence, closing);
    WriterState writer{closing, liveWriter.has_value()};
    for (const Finding& finding : unfinished)
        writer.datasetsLackingChunks += std::holds_alternative<MissingRows>(finding.cause) ? 1 + finding.unlisted : 0;

    diagnoseFileState(evidence, writer, repairs, reach, findings);
    diagnoseDamage(evidence, repairs, reach, findings);
    diagnoseOverlaps(evidence, findings);
    diagnoseData(evidence, reach, findings);
    findings.insert(findings.end(), unfinished.begin(), unfinished.end());
    if (liveWriter)
        allowForLiveWriter(evidence, *liveWriter, findings);
    for (Finding& finding : findings) {
        // A copy of a set's bytes would be one file that still asks for the set's driver.
        if (evidence.file.source()->set() && std::holds_alternative<MendCopy>(finding.remedy))
            finding.remedy = rescueOf(evidence.file.path());
        if (auto* salvage = std::get_if<Salvage>(&finding.remedy))
            salvage->rescue = rescueOf(evidence.file.path());
    }
    std::ranges::stable_sort(findings, isWorse, &Finding::severity);
    const bool isSound = findings.empty();
    adviseOnPlugins(evidence, findings);
    adviseOnObjects(evidence, findings);
    // What damage has cut off, or a writer has not linked yet, would pass for wasted space.
    if (isSound) {
        adviseOnSpace(evidence, findings);
        adviseOnSize(evidence, findings);
    }
    return findings;
}

} // namespace h5loupe::diagnosis
