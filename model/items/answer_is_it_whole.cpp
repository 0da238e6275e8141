#include "model/diagnosis/headline.h"
#include "model/diagnosis/verdict.h"
#include "model/diagnosis/wording.h"
#include "model/items/answers.h"
#include "model/items/findings.h"
#include "model/session/display.h"

namespace h5loupe::items
{

namespace
{

std::vector<Share> checkedFileShares(const diagnosis::CheckedScan& scan)
{
    std::uint64_t structure = 0;
    std::uint64_t values = 0;
    std::uint64_t doubtful = 0;
    for (const scan::Extent& extent : scan.extents) {
        const format::Family family = infoOf(extent.kind).family;
        if (extent.isDoubtful)
            doubtful += extent.bytes.size;
        else if (family == format::Family::Raw)
            values += extent.bytes.size;
        else if (isMetadata(family))
            structure += extent.bytes.size;
    }
    std::uint64_t unindexed = 0;
    std::uint64_t missing = 0;
    for (const diagnosis::Finding& finding : scan.findings) {
        if (const auto* left = std::get_if<diagnosis::UnindexedBytes>(&finding.cause))
            unindexed = left->bytes;
        if (const auto* cut = std::get_if<diagnosis::CutFile>(&finding.cause); cut != nullptr && !cut->isOnlyWrongEnd())
            missing = cut->missingBytes();
    }
    const bool hidesBytes = unindexed == 0 && std::ranges::any_of(scan.damages, &walk::Damage::hidesMore);
    return sharesOfBytes({{Cell::tr("Structure checked"), structure, Ink::Good},
                          {scan.data ? Cell::tr("Values read") : Cell::tr("Values not checked"), values,
                           scan.data ? Ink::Data : Ink::Unknown},
                          {Cell::tr("With no index"), unindexed, Ink::Doubt},
                          {Cell::tr("Not reached"), hidesBytes ? scan.space.unaccountedBytes : 0, Ink::Doubt},
                          {Cell::tr("Damaged or in doubt"), doubtful, Ink::Bad},
                          {Cell::tr("Missing"), missing, Ink::Bad}});
}

std::vector<Share> checkedValueShares(const verify::DataTotals& totals)
{
    if (totals.chunksBad + totals.chunksNotRead + totals.chunksUnchecked == 0) {
        return sharesOfBytes(
            {{Cell::tr("Proved by a checksum"), totals.bytesProved, Ink::Good},
             {Cell::tr("Read, with no checksum"), totals.bytesUnpacked - totals.bytesProved, Ink::Data}});
    }
    std::vector<Share> parts{{Cell::tr("Chunks that unpack"), totals.chunksChecked - totals.chunksBad, Ink::Good},
                             {Cell::tr("Not checked"), totals.chunksUnchecked, Ink::Unknown},
                             {Cell::tr("Not read"), totals.chunksNotRead, Ink::Doubt},
                             {Cell::tr("Bad"), totals.chunksBad, Ink::Bad}};
    std::erase_if(parts, [](const Share& part) { return part.amount == 0; });
    for (Share& part : parts)
        part.label += ' ' + session::countText(part.amount);
    return parts;
}

} // namespace

Answer answerIsItWhole(const diagnosis::CheckedScan& scan)
{
    using Kind = diagnosis::Wholeness::Kind;
    const diagnosis::Wholeness verdict = diagnosis::judgeWholeness(scan.findings);
    const auto warning = std::ranges::find(scan.findings, diagnosis::Severity::Warning, &diagnosis::Finding::severity);
    Answer answer;
    if (verdict.kind != Kind::Sound) {
        answer = {verdict.kind == Kind::Broken    ? Answer::Mood::Bad
                  : verdict.kind == Kind::InDoubt ? Answer::Mood::Doubt
                                                  : Answer::Mood::Open,
                  session::toQt(verdict.sentence)};
    } else if (warning != scan.findings.end()) {
        answer = {Answer::Mood::Doubt, Cell::tr("Its own structure shows no damage, but there is a warning. %1.")
                                           .arg(session::toQt(headlineOf(*warning)))};
    } else if (!scan.data) {
        answer.sentence = Cell::tr("The structure is sound. The values have not been checked.");
    } else if (scan.data->totals.hasGaps()) {
        answer = {Answer::Mood::Doubt, Cell::tr("No fault was found, but some values could not be checked.")};
    } else {
        answer = {Answer::Mood::Good, Cell::tr("No fault was found, in the structure or in the values.")};
    }
    if (scan.data) {
        answer.note = session::toQt(diagnosis::describeCoverage(*scan.data));
        if (verdict.kind == Kind::Sound || scan.data->totals.chunksBad > 0)
            answer.shares = checkedValueShares(scan.data->totals);
    }
    if (answer.shares.empty())
        answer.shares = checkedFileShares(scan);

    if (verdict.action)
        answer.steps.push_back({actionText(*verdict.action), *verdict.action});
    else if (isAnyOf(answer.mood, Answer::Mood::Bad, Answer::Mood::Doubt) && !scan.findings.empty())
        answer.steps.push_back({Cell::tr("Show the Findings"), Step::Plain::ShowFindings});
    answer.steps.push_back({scan.data ? Cell::tr("Verify Again") : Cell::tr("Verify Data"), Step::Plain::Verify});
    return answer;
}

} // namespace h5loupe::items
