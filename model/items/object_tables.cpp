#include "model/items/object_tables.h"

#include "model/session/display.h"

namespace h5loupe::items
{
namespace
{

using session::toQt;

QString joinTexts(const std::vector<std::string>& texts)
{
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list.join(", ");
}

void addChunkFacts(std::vector<Fact>& facts, const browse::DatasetDetails& dataset)
{
    QStringList sides;
    std::uint64_t chunkBytes = dataset.elementBytes;
    for (const std::uint64_t side : dataset.chunkShape) {
        sides << QString::number(side);
        chunkBytes = format::cappedProduct(chunkBytes, side);
    }
    facts.push_back(
        {Cell::tr("Chunk shape"), {QString("%1 (%2)").arg(sides.join(" × "), session::bytesText(chunkBytes))}});
    facts.push_back(
        {Cell::tr("Chunks"),
         {Cell::tr("%1 written of %2")
              .arg(session::countText(dataset.allocatedChunks), session::countText(dataset.possibleChunks))}});
    facts.push_back({Cell::tr("Filters"), {dataset.filters.empty() ? Cell::tr("none") : joinTexts(dataset.filters)}});
    if (dataset.compressionRatio && !dataset.filters.empty())
        facts.push_back(
            {Cell::tr("Compression ratio"), {Cell::tr("%1 to 1").arg(*dataset.compressionRatio, 0, 'f', 2)}});
}

void addDatasetFacts(std::vector<Fact>& facts, const browse::DatasetDetails& dataset)
{
    constexpr std::size_t sourceLimit = 1000;
    if (!dataset.maximumShapeText.empty())
        facts.push_back({Cell::tr("Maximum shape"), {toQt(dataset.maximumShapeText)}});
    const QString layout = toQt(nameOf(dataset.layout));
    const bool isChunked = dataset.layout == format::LayoutClass::Chunked;
    facts.push_back({Cell::tr("Layout"), {isChunked ? layout + ", " + toQt(dataset.chunkIndexText) : layout}});
    if (isChunked)
        addChunkFacts(facts, dataset);
    facts.push_back({Cell::tr("Size"),
                     {Cell::tr("%1 of values, %2 stored")
                          .arg(session::bytesText(dataset.logicalBytes), session::bytesText(dataset.storedBytes))}});
    for (std::size_t source = 0; source < std::min(dataset.sources.size(), sourceLimit); ++source)
        facts.push_back({Cell::tr("Source"), {session::nameText(dataset.sources[source])}});
    if (dataset.sources.size() > sourceLimit)
        facts.push_back({Cell::tr("More sources"), {session::countText(dataset.sources.size() - sourceLimit)}});
}

Cell valueCell(const session::ValuePage::Value& value, bool isNumber)
{
    Cell cell{.text = toQt(value.text),
              .emphasis = value.links.empty() ? Emphasis::Plain : Emphasis::Link,
              .toolTip = session::phraseText(value.cause),
              .isNumber = isNumber};
    if (value.gap == values::GapKind::Absent) {
        cell.emphasis = Emphasis::Muted;
    } else if (value.gap) {
        const bool isBad = value.gap == values::GapKind::Bad;
        cell.emphasis = isBad ? Emphasis::Faulty : Emphasis::Doubtful;
        if (cell.text.isEmpty())
            cell.text = isBad ? Cell::tr("(bad)") : Cell::tr("(unreadable)");
    }
    return cell;
}

} // namespace

Table objectFacts(const browse::ObjectDetails& details)
{
    const browse::ObjectSummary& summary = details.summary;
    std::vector<Fact> facts{{Cell::tr("Kind"), {toQt(nameOf(summary.kind))}}};
    if (!summary.typeText.empty())
        facts.push_back({Cell::tr("Type"), {toQt(summary.typeText)}});
    if (!summary.shapeText.empty())
        facts.push_back({Cell::tr("Shape"), {toQt(summary.shapeText)}});
    if (details.dataset)
        addDatasetFacts(facts, *details.dataset);
    facts.push_back({Cell::tr("Object header"), addressCell(summary.address),
                     session::locationOfStructure(format::objectHeaderRef(summary.address))});
    if (details.headerBytes > 0)
        facts.push_back({Cell::tr("Header size"), {session::bytesText(details.headerBytes)}});
    return factTable(std::move(facts));
}

Table linkFacts(const browse::Link& link)
{
    const std::array kinds{Cell::tr("hard link"), Cell::tr("soft link"), Cell::tr("external link"),
                           Cell::tr("user-defined link")};
    return factTable({{Cell::tr("Kind"), {kinds.at(static_cast<std::size_t>(link.kind))}},
                      {Cell::tr("Points to"), {session::nameText(link.destination)}}});
}

Table attributeTable(const DetailsPointer& details)
{
    const auto at = [details](std::size_t item) -> const browse::Attribute& { return details->attributes[item]; };
    const auto value = [at](std::size_t item) {
        return Cell{toQt(at(item).valueText), at(item).links.empty() ? Emphasis::Plain : Emphasis::Link};
    };
    return {
        .size = details != nullptr ? details->attributes.size() : 0,
        .columns =
            {{Cell::tr("Attribute"), [at](std::size_t item) { return Cell{cellName(at(item).name)}; }},
             {.title = Cell::tr("Value"), .cell = value, .links = [at](std::size_t item) { return at(item).links; }},
             {Cell::tr("Type"), [at](std::size_t item) { return Cell{toQt(at(item).typeText), Emphasis::Muted}; }},
             {Cell::tr("Shape"), [at](std::size_t item) { return Cell{toQt(at(item).shapeText), Emphasis::Muted}; }}},
        .key = [at](std::size_t item) { return std::hash<std::string>()(at(item).name); },
        .destination = [at](std::size_t item) { return session::locationOfStructure(at(item).holder, at(item).bytes); },
    };
}

Table valueTable(const std::shared_ptr<const session::ValuePage>& page)
{
    Table table{page->rows};
    if (page->rows == 0)
        return table;
    const auto coordinate = [page](std::size_t row) {
        const QString text = page->shape.empty() ? QString() : QString::number(page->start[page->rowDimension()] + row);
        return Cell{.text = text, .emphasis = Emphasis::Muted, .isNumber = true};
    };
    table.columns.push_back({{}, coordinate});
    for (const session::ValuePage::Column& stored : page->columns) {
        const std::shared_ptr<const session::ValuePage::Column> column(page, &stored);
        table.columns.push_back(
            {.title = toQt(stored.heading),
             .cell = [column](std::size_t row) { return valueCell(column->cells[row], column->isNumber); },
             .isNumber = stored.isNumber,
             .links = [column](std::size_t row) { return column->cells[row].links; }});
    }
    return table;
}

Table levelTable(std::vector<browse::IndexLevel> levels)
{
    const auto rows = std::make_shared<const std::vector<browse::IndexLevel>>(std::move(levels));
    const auto at = [rows](std::size_t item) -> const browse::IndexLevel& { return (*rows)[item]; };
    return {
        .size = rows->size(),
        .columns = {{Cell::tr("Level"), [at](std::size_t item) { return Cell{toQt(at(item).label)}; }},
                    countColumn(Cell::tr("Nodes"), [at](std::size_t item) { return at(item).nodes; }),
                    countColumn(Cell::tr("Records"), [at](std::size_t item) { return at(item).records; }),
                    {Cell::tr("Fill"),
                     [at](std::size_t item) { return percentCell(at(item).records, at(item).capacity); },
                     {},
                     true},
                    bytesColumn(Cell::tr("Size"), [at](std::size_t item) { return at(item).bytes; })},
    };
}

Table matchTable(const std::shared_ptr<const session::LinkMatches>& found)
{
    const auto at = [found](std::size_t item) -> const session::LinkMatches::Match& { return found->matches[item]; };
    const auto path = [at](std::size_t item) {
        const auto& match = at(item);
        return Cell{cellPath(match.namesUpwards(mostNamesInCell + 1)),
                    match.link.isDoubtful ? Emphasis::Doubtful : Emphasis::Plain,
                    match.link.kind == format::LinkKind::Hard ? iconOf(match.kind) : Icon::Link};
    };
    return {
        .size = found->matches.size(),
        .columns = {{Cell::tr("Path"), path}},
        .key = [at](std::size_t item) { return at(item).pathHash(); },
        .destination =
            [at](std::size_t item) {
                return session::locationOfLink(at(item).group->address, at(item).link, at(item).path());
            },
    };
}

} // namespace h5loupe::items
