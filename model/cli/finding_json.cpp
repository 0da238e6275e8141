#include "model/cli/finding_json.h"

#include "model/cli/places.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"
#include "model/monitor/slots.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

Json findingToJson(const diagnosis::Finding& finding)
{
    const std::optional<std::string> command = shellLineOf(finding.remedy);
    Json json{{"severity", nameOf(finding.severity())},
              {"code", nameOf(finding.code)},
              {"message", messageOf(finding).text()},
              {"remedy", adviceOf(finding).text() + (command ? ' ' + *command : "")}};
    if (command && !lacksItsUrl(finding.remedy))
        json["command"] = *command;
    if (finding.structure) {
        json["address"] = addressToJson(finding.structure->address);
        json["structure"] = monitor::keyOf(finding.structure->kind);
    }
    if (finding.object.path)
        json["object"] = *finding.object.path;
    if (finding.object.address.isDefined())
        json["object_address"] = finding.object.address.value;
    if (finding.loss.links)
        json["lost_links"] = finding.loss.links->count;
    if (finding.loss.chunks)
        json["lost_chunks"] = finding.loss.chunks->count;
    for (const diagnosis::LostItem& item : finding.loss.items)
        json["lost"].push_back(describe(item).text());
    if (const auto* bad = std::get_if<diagnosis::BadChunks>(&finding.cause))
        json["chunks"] = bad->chunks;
    if (const auto* lacking = std::get_if<diagnosis::LackingSource>(&finding.cause)) {
        json["source"] = lacking->source.lastFile;
        json["lost_elements"] = lacking->source.lostElements;
        if (lacking->likelyRenamed)
            json["likely_renamed"] = *lacking->likelyRenamed;
    }
    if (finding.savesBytes)
        json["saves_bytes"] = *finding.savesBytes;
    if (finding.loss.isListFull())
        json["lost_is_cut"] = true;
    if (finding.unlisted > 0)
        json["unlisted"] = finding.unlisted;
    return json;
}

Json dataToJson(const verify::DataReport& data)
{
    const verify::DataTotals& totals = data.totals;
    return {{"chunks_checked", totals.chunksChecked},
            {"chunks_unchecked", totals.chunksUnchecked},
            {"bytes_unpacked", totals.bytesUnpacked},
            {"chunks_bad", totals.chunksBad},
            {"chunks_not_read", totals.chunksNotRead},
            {"bytes_proved", totals.bytesProved},
            {"pointers_followed", totals.pointersFollowed},
            {"pointers_unfollowed", totals.pointersUnfollowed},
            {"datasets_elsewhere", totals.datasetsElsewhere},
            {"datasets_not_read", totals.datasetsNotRead},
            {"objects_by_reference", data.unlinkedObjects.size()},
            {"summary", diagnosis::describeCoverage(data)}};
}

} // namespace h5loupe::cli
