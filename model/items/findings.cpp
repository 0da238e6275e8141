#include "model/items/findings.h"

#include "model/diagnosis/headline.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"
#include "model/session/display.h"

#include <QHashFunctions>

namespace h5loupe::items
{

namespace
{

using diagnosis::FindingCode;
using session::Location;
using session::Page;
using session::ScanPointer;
using session::toQt;

std::uint64_t countIn(const std::optional<walk::LossCount>& lost)
{
    return lost ? lost->count : 0;
}

Cell lostCell(const diagnosis::Finding& finding)
{
    QStringList parts;
    if (const std::uint64_t links = countIn(finding.loss.links); links > 0)
        parts << session::countOfText(links, "link");
    if (const std::uint64_t chunks = countIn(finding.loss.chunks); chunks > 0)
        parts << session::countOfText(chunks, "chunk");
    return {parts.join(", ")};
}

} // namespace

Table findingTable(const ScanPointer& scan, std::bitset<3> severities)
{
    const auto at = [scan](std::size_t item) -> const diagnosis::Finding& { return scan->findings[item]; };
    const auto rank = [at](std::size_t item) { return static_cast<std::size_t>(at(item).severity()); };
    const auto title = [at](std::size_t item) {
        return Cell{.text = toQt(headlineOf(at(item))),
                    .icon = iconOf(at(item).severity()),
                    .toolTip = toQt(nameOf(at(item).code))};
    };
    const auto object = [at](std::size_t item) {
        const diagnosis::Finding& finding = at(item);
        if (finding.object.path)
            return Cell{cellName(*finding.object.path)};
        return Cell{finding.object.address.isDefined() ? Cell::tr("no path") : Cell::tr("the file"), Emphasis::Muted};
    };
    const auto key = [at](std::size_t item) {
        const diagnosis::Finding& finding = at(item);
        return qHashMulti(0, static_cast<int>(finding.code), finding.object.address.value,
                          finding.structure ? finding.structure->address.value : 0);
    };
    return {
        .size = scan != nullptr ? scan->findings.size() : 0,
        .columns = {{Cell::tr("Finding"), title, rank},
                    {Cell::tr("Object"), object},
                    {Cell::tr("Lost"), [at](std::size_t item) { return lostCell(at(item)); },
                     [at](std::size_t item) {
                         return format::cappedSum(countIn(at(item).loss.links), countIn(at(item).loss.chunks));
                     }},

                    {Cell::tr("Remedy"),
                     [at](std::size_t item) {
                         const auto action = actionOf(at(item).remedy);
                         return action ? Cell{actionText(*action), Emphasis::Link} : Cell();
                     }}},
        .isShown = [rank, severities](std::size_t item) { return severities.test(rank(item)); },
        .key = key,
        .destination = [at](std::size_t item) { return destinationOf(at(item)); },
        .scan = scan,
    };
}

Location destinationOf(const diagnosis::Finding& finding)
{
    Location location;
    if (finding.object.address.isDefined())
        location = session::locationOfObject(finding.object.address, finding.object.path);
    if (finding.structure) {
        location.page = Page::Structure;
        location.place.ref = *finding.structure;
        if (finding.object.address.isDefined() && !location.object().isDefined())
            location.place.ref.context.owner = finding.object.address;
        if (location.object() != finding.object.address)
            location.path.reset();
    }
    if (finding.code == FindingCode::HeapExceedsCache)
        location.page = Page::Cache;
    else if (isAnyOf(finding.code, FindingCode::UnaccountedSpace, FindingCode::ScatteredMetadata,
                     FindingCode::Compressible, FindingCode::TinyObjects))
        location.page = Page::Space;
    else if (finding.object.address.isDefined() &&
             isAnyOf(finding.code, FindingCode::BadChunk, FindingCode::BadReference, FindingCode::ZeroedData,
                     FindingCode::NeedsPlugin, FindingCode::VariableLengthOverhead, FindingCode::MissingSource))
        location = session::locationOfObject(finding.object.address, finding.object.path);
    if (const auto* lacking = std::get_if<diagnosis::LackingSource>(&finding.cause);
        lacking != nullptr && lacking->source.way == sets::Way::ExternalLink)
        location.link = {.name = std::get<std::string>(finding.loss.items.back()),
                         .kind = format::LinkKind::External,
                         .destination = lacking->source.file + ':' + lacking->source.object};
    if (const auto* bad = std::get_if<diagnosis::BadChunks>(&finding.cause); bad != nullptr && !bad->chunks.empty())
        location.chunk = bad->chunks.front();
    return location;
}

QString actionText(const diagnosis::Action& action)
{
    return toQt(titleOf(action)) + "…";
}

QString findingDetails(const diagnosis::Finding& finding)
{
    QString remedy = session::phraseText(adviceOf(finding));
    if (const auto line = shellLineOf(finding.remedy))
        remedy += '\n' + toQt(*line);
    QStringList paragraphs{
        session::phraseText(messageOf(finding)), Cell::tr("What to do: %1").arg(remedy),
        Cell::tr("%1, with the code %2").arg(severityText(finding.severity()), toQt(nameOf(finding.code)))};
    QStringList lost;
    for (const diagnosis::LostItem& item : finding.loss.items)
        lost << session::phraseText(describe(item)).left(300);
    if (!lost.isEmpty())
        paragraphs << Cell::tr("Affected:\n%1").arg(lost.join('\n'));
    return paragraphs.join("\n\n");
}

} // namespace h5loupe::items
