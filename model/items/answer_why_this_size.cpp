#include "model/diagnosis/headline.h"
#include "model/items/answers.h"
#include "model/items/cell.h"
#include "model/session/display.h"

namespace h5loupe::items
{

namespace
{

using session::bytesText;
using session::countText;

QString whyIndexesAreLarge(const scan::Scan& scan)
{
    std::uint64_t total = 0;
    std::uint64_t singleNodes = 0;
    std::uint64_t singleNodeBytes = 0;
    for (const scan::IndexRow& index : scan.indexes) {
        total += index.bytes;
        if (index.depth == 0 && isBTree(index.form)) {
            ++singleNodes;
            singleNodeBytes += index.bytes;
        }
    }
    if (singleNodeBytes <= total / 2)
        return Cell::tr("Each chunk and link has an entry there, however small it is.");
    return Cell::tr("A B-tree node has its full size however few entries it holds, and trees of a single node (%1 "
                    "here) take %2.")
        .arg(countText(singleNodes), bytesText(singleNodeBytes));
}

QString whyFamilyIsLarge(format::Family family, const scan::Scan& scan)
{
    switch (family) {
    case format::Family::Index:
        return whyIndexesAreLarge(scan);
    case format::Family::ObjectHeader:
        return Cell::tr("Every object has a header, which also holds its small attributes.");
    case format::Family::Heap:
        return Cell::tr("Heaps hold the names of links, and the attributes of objects that have many.");
    case format::Family::Free:
        return Cell::tr("A writer can reuse that space.");
    case format::Family::Unaccounted:
        return Cell::tr("Nothing points to those bytes, as happens when objects are deleted or an index is damaged.");
    default:
        return {};
    }
}

void explainOverhead(const diagnosis::CheckedScan& scan, const session::ScanDigest& digest, Answer& answer)
{
    const scan::SpaceTotals& space = scan.space;
    const auto bytesOf = [&](format::Family family) { return digest.familyBytes.at(static_cast<std::size_t>(family)); };
    auto largest = format::Family::FileLevel;
    for (std::size_t position = 0; position < session::familyCount; ++position) {
        if (const auto family = static_cast<format::Family>(position);
            family != format::Family::Raw && bytesOf(family) > bytesOf(largest))
            largest = family;
    }
    const bool isUserBlock = space.userBlockBytes > bytesOf(largest);
    const bool isUnfinished = largest == format::Family::Unaccounted &&
                              std::ranges::any_of(scan.findings, [](const diagnosis::Finding& finding) {
                                  return std::holds_alternative<diagnosis::UnindexedBytes>(finding.cause) ||
                                         std::holds_alternative<diagnosis::LiveWriter>(finding.cause);
                              });
    answer.sentence =
        Cell::tr("%1, of which %2 is data. The largest part of the rest is %3, with %4.")
            .arg(bytesText(space.fileBytes), space.rawBytes == 0 ? Cell::tr("none") : bytesText(space.rawBytes),
                 isUserBlock ? Cell::tr("the user block") : familyText(largest).toLower(),
                 bytesText(isUserBlock ? space.userBlockBytes : bytesOf(largest)));
    answer.note = isUserBlock    ? QString()
                  : isUnfinished ? Cell::tr("That is data which the writer has not indexed, and no waste.")
                                 : whyFamilyIsLarge(largest, scan);
}

} // namespace

Answer answerWhyThisSize(const diagnosis::CheckedScan& scan, const session::ScanDigest& digest)
{
    const QString size = bytesText(scan.space.fileBytes);
    Answer answer{.shares = familyShares(scan, digest)};
    const auto savingOf = [](const diagnosis::Finding& finding) {
        const auto* oversized = std::get_if<diagnosis::OversizedChunks>(&finding.cause);
        return oversized != nullptr && !oversized->isFiltered ? oversized->allocatedBytes - oversized->valueBytes
                                                              : finding.savesBytes.value_or(0);
    };
    const auto best = std::ranges::max_element(scan.findings, {}, savingOf);
    if (best != scan.findings.end() && savingOf(*best) > 0) {
        const QString smaller = bytesText(scan.space.fileBytes - std::min(scan.space.fileBytes, savingOf(*best)));
        answer.mood = Answer::Mood::Doubt;
        answer.sentence =
            Cell::tr("%1, where about %2 would do. %3.").arg(size, smaller, session::toQt(headlineOf(*best)));
        if (const auto action = actionOf(best->remedy))
            answer.steps.push_back({Cell::tr("Save a %1 Copy…").arg(smaller), *action});
        else
            answer.steps.push_back({Cell::tr("Show the Findings"), Step::Plain::ShowFindings});
    } else if (scan.space.rawBytes >= scan.space.fileBytes - scan.space.fileBytes / 10) {
        answer.mood = Answer::Mood::Good;
        answer.sentence = Cell::tr("%1, and %2 of that is data.")
                              .arg(size, session::percentText(scan.space.rawBytes, scan.space.fileBytes));
    } else {
        explainOverhead(scan, digest, answer);
    }
    answer.steps.push_back({Cell::tr("Show the Map"), session::Location{session::Page::Space}});
    return answer;
}

} // namespace h5loupe::items
