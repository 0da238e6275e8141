#include "model/diagnosis/headline.h"
#include "model/items/answers.h"
#include "model/items/findings.h"
#include "model/session/display.h"

namespace h5loupe::items
{

namespace
{

using diagnosis::FindingCode;

QString networkNote(const scan::Scan& scan, std::uint64_t requests)
{
    constexpr double secondsForRequest = 0.03;
    const double seconds = secondsForRequest * static_cast<double>(requests);
    QString cost =
        Cell::tr("Over a network, its %1 of metadata take %2")
            .arg(session::bytesText(scan.space.metadataBytes), session::countOfText(requests, "range request"));
    if (requests > 1)
        cost += Cell::tr(": %1 s at 30 ms each, one after another").arg(seconds, 0, 'f', seconds < 1 ? 2 : 1);
    return cost + '.';
}

std::vector<Share> sharesOfObject(const scan::ObjectRow& row)
{
    return sharesOfBytes({{Cell::tr("Its values"), row.rawBytes(), Ink::Data},
                          {Cell::tr("Its index"), row.indexBytes, Ink::Index},
                          {Cell::tr("Its heaps"), row.heapBytes, Ink::Heap}});
}

Step planStep(const scan::Scan& scan, scan::ObjectIndex dataset)
{
    session::Location location = session::locationOfObject(scan.at(dataset).address, scan.pathOf(dataset));
    location.showsPlan = true;
    return {Cell::tr("Plan Chunks"), location};
}

Answer slowedBy(const diagnosis::CheckedScan& scan, const diagnosis::Finding& finding)
{
    const scan::ObjectIndex object =
        finding.object.address.isDefined() ? scan.find(finding.object.address) : scan::ObjectIndex::None;
    const QString headline = session::toQt(headlineOf(finding));
    Answer answer{Answer::Mood::Doubt, finding.object.path
                                           ? Cell::tr("No: %1 has %2.").arg(cellName(*finding.object.path), headline)
                                           : Cell::tr("No: it has %1.").arg(headline)};
    if (const auto* oversized = std::get_if<diagnosis::OversizedChunks>(&finding.cause))
        answer.shares = sharesOfBytes(
            {{Cell::tr("Values"), oversized->valueBytes, Ink::Data},
             {Cell::tr("Empty room in chunks"), oversized->allocatedBytes - oversized->valueBytes, Ink::Unknown}});
    else if (const auto* tiny = std::get_if<diagnosis::TinyObjects>(&finding.cause))
        answer.shares = sharesOfBytes({{Cell::tr("Their values"), tiny->valueBytes, Ink::Data},
                                       {Cell::tr("Their metadata"), tiny->metadataBytes, Ink::Header}});
    else if (object != scan::ObjectIndex::None)
        answer.shares = sharesOfObject(scan.at(object));

    if (finding.code == FindingCode::HeapExceedsCache)
        answer.steps.push_back({Cell::tr("Tune the Cache"), destinationOf(finding)});
    if (const auto action = actionOf(finding.remedy))
        answer.steps.push_back(
            {finding.code == FindingCode::HeapExceedsCache ? Cell::tr("Convert the Group…") : Cell::tr("Rechunk…"),
             *action});
    else
        answer.steps.push_back({Cell::tr("Show the Findings"), Step::Plain::ShowFindings});
    if (const auto index = std::ranges::find(scan.indexes, object, &scan::IndexRow::owner);
        index != scan.indexes.end() && finding.code == FindingCode::TinyChunks)
        answer.steps.push_back({isBTree(index->form) ? Cell::tr("Show Its B-tree") : Cell::tr("Show Its Index"),
                                session::Location{session::Page::Structure, {index->top}, finding.object.path}});
    return answer;
}

/// No layout is fast for every way of reading, and only the user knows theirs.
Answer dependingOnReads(const scan::Scan& scan)
{
    const auto largest = std::ranges::max_element(scan.objects, {}, &scan::ObjectRow::rawBytes);
    if (largest == scan.objects.end() || largest->rawBytes() == 0)
        return {Answer::Mood::Open,
                Cell::tr("Nothing that was reached slows reading, and no dataset stores values outside its header.")};
    const auto dataset = static_cast<scan::ObjectIndex>(largest - scan.objects.begin());
    const QString name = cellName(scan.pathOf(dataset).value_or("?"));
    Answer answer{.shares = sharesOfObject(*largest)};
    if (largest->layout == LayoutClass::Chunked && largest->members > 1) {
        answer.sentence =
            Cell::tr("Yes, for reads that follow its chunks: the largest dataset, %1, has %2 of about %3.")
                .arg(name, session::countOfText(largest->members, "chunk"),
                     session::bytesText(largest->rawBytes() / largest->members));
        answer.steps.push_back(planStep(scan, dataset));
    } else {
        answer.sentence =
            Cell::tr("Yes, for reads in the order of its rows: the largest dataset, %1, lies in one piece.").arg(name);
    }
    return answer;
}

} // namespace

Answer answerWillItReadFast(const std::filesystem::path& file, const diagnosis::CheckedScan& scan,
                            const session::ScanDigest& digest)
{
    constexpr std::size_t mostSteps = 2;
    const auto slows = [](const diagnosis::Finding& finding) {
        return isAnyOf(finding.code, FindingCode::HeapExceedsCache, FindingCode::TinyChunks,
                       FindingCode::OversizedChunks, FindingCode::TinyObjects);
    };
    auto worst = std::ranges::find(scan.findings, FindingCode::HeapExceedsCache, &diagnosis::Finding::code);
    if (worst == scan.findings.end())
        worst = std::ranges::find_if(scan.findings, slows);
    Answer answer = worst != scan.findings.end() ? slowedBy(scan, *worst) : dependingOnReads(scan);
    if (digest.wholeness.action)
        return {.sentence = Cell::tr("That can be told only of a whole file, so cure this one first."),
                .shares = answer.shares};
    if (answer.steps.size() < mostSteps)
        answer.steps.push_back({Cell::tr("Run My Program…"), Step::Plain::TraceProgram});
    answer.note = networkNote(scan, digest.metadataRequests);
    if (digest.metadataRequests > 1) {
        diagnosis::Repack repack = diagnosis::repackOf(file);
        repack.isForRemote = true;
        answer.steps.push_back({Cell::tr("Copy for Remote Reading…"), repack});
    }
    return answer;
}

} // namespace h5loupe::items
