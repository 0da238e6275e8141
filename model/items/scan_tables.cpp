#include "model/items/scan_tables.h"

#include "model/session/display.h"

namespace h5loupe::items
{
namespace
{

using scan::ObjectIndex;
using scan::ObjectRow;
using session::Location;
using session::Page;
using session::ScanPointer;
using session::toQt;

Cell ownerCell(const scan::Scan& scan, ObjectIndex owner)
{
    if (owner == ObjectIndex::None)
        return {Cell::tr("the file"), Emphasis::Muted};
    std::vector<std::string_view> names;
    ObjectIndex step = owner;
    for (; step != ObjectIndex::Root && step != ObjectIndex::None && names.size() <= mostNamesInCell;
         step = scan.at(step).parent)
        names.push_back(scan.nameOf(scan.at(step)));
    const Icon icon = iconOf(scan.at(owner).kind);
    if (step == ObjectIndex::None)
        return {Cell::tr("no path, at %1").arg(toQt(format::toText(scan.at(owner).address))), Emphasis::Doubtful, icon};
    return {cellPath(names), Emphasis::Plain, icon};
}

Cell packingCell(const scan::Scan& scan, ObjectIndex object)
{
    const std::optional<double> ratio = scan.packingRatioOf(object);
    if (!ratio)
        return scan.at(object).rawBytes() > 0
                   ? Cell{.text = Cell::tr("none"), .emphasis = Emphasis::Muted, .isNumber = true}
                   : Cell();
    return {.text = Cell::tr("%1:1").arg(QString::number(*ratio, 'f', *ratio < 100 ? 1 : 0)),
            .toolTip = Cell::tr("The size of its values against that of its stored chunks"),
            .isNumber = true};
}

} // namespace

Table indexTable(const ScanPointer& scan, const QString& filter, std::optional<index::IndexForm> form)
{
    const auto at = [scan](std::size_t item) -> const scan::IndexRow& { return scan->indexes[item]; };
    const auto owner = [scan, at](std::size_t item) { return ownerCell(*scan, at(item).owner); };
    const auto role = [at](std::size_t item) { return Cell{toQt(at(item).role)}; };
    const auto formName = [at](std::size_t item) { return Cell{toQt(nameOf(at(item).form))}; };
    const auto isShown = [=](std::size_t item) {
        const auto matches = [&](const Cell& cell) { return cell.text.contains(filter, Qt::CaseInsensitive); };
        return (!form || at(item).form == *form) &&
               (filter.isEmpty() || matches(role(item)) || matches(formName(item)) || matches(owner(item)));
    };
    return {
        .size = scan != nullptr ? scan->indexes.size() : 0,
        .columns = {{Cell::tr("Owner"), owner},
                    {Cell::tr("Role"), role},
                    {Cell::tr("Form"), formName},
                    countColumn(Cell::tr("Depth"), [at](std::size_t item) { return at(item).depth; }),
                    countColumn(Cell::tr("Records"), [at](std::size_t item) { return at(item).records; }),
                    bytesColumn(Cell::tr("Size"), [at](std::size_t item) { return at(item).bytes; }),
                    addressColumn([at](std::size_t item) { return at(item).top.address; })},
        .isShown = isShown,
        .key = [at](std::size_t item) { return at(item).top.address.value; },
        .destination =
            [scan, at](std::size_t item) {
                return Location{Page::Structure, {at(item).top}, scan->pathOf(at(item).owner)};
            },
        .scan = scan,
    };
}

Table objectSizeTable(const ScanPointer& scan)
{
    const auto at = [scan](std::size_t item) -> const ObjectRow& { return scan->objects[item]; };
    const auto total = [at](std::size_t item) {
        return format::cappedSum(at(item).metadataBytes(), at(item).rawBytes());
    };
    const auto chunks = [at](std::size_t item) {
        return at(item).layout == format::LayoutClass::Chunked ? at(item).members : 0;
    };
    const auto overheadOrder = [at, total](std::size_t item) {
        const double share =
            static_cast<double>(at(item).metadataBytes()) / std::max(static_cast<double>(total(item)), 1.0);
        return static_cast<std::uint64_t>(1e9 * share);
    };
    return {
        .size = scan != nullptr ? scan->objects.size() : 0,
        .columns = {{Cell::tr("Object"), [scan](std::size_t item) { return ownerCell(*scan, ObjectIndex(item)); }},
                    bytesColumn(Cell::tr("Total"), total),
                    bytesColumn(Cell::tr("Data"), [at](std::size_t item) { return at(item).rawBytes(); }),
                    bytesColumn(Cell::tr("Header"), [at](std::size_t item) { return at(item).headerBytes; }),
                    bytesColumn(Cell::tr("Index"), [at](std::size_t item) { return at(item).indexBytes; }),
                    bytesColumn(Cell::tr("Heap"), [at](std::size_t item) { return at(item).heapBytes; }),
                    {Cell::tr("Chunks"),
                     [chunks](std::size_t item) { return chunks(item) > 0 ? countCell(chunks(item)) : Cell(); }, chunks,
                     true},
                    {Cell::tr("Packing"), [scan](std::size_t item) { return packingCell(*scan, ObjectIndex(item)); },
                     [scan](std::size_t item) {
                         return static_cast<std::uint64_t>(
                             std::min(1e3 * scan->packingRatioOf(ObjectIndex(item)).value_or(0), 1e18));
                     },
                     true},
                    {Cell::tr("Metadata"),
                     [at, total](std::size_t item) { return percentCell(at(item).metadataBytes(), total(item)); },
                     overheadOrder, true}},
        .key = [at](std::size_t item) { return at(item).address.value; },
        .destination =
            [scan, at](std::size_t item) {
                return session::locationOfObject(at(item).address, scan->pathOf(ObjectIndex(item)));
            },
        .scan = scan,
    };
}

Table kindTable(const ScanPointer& scan)
{
    const auto bytes = [scan](std::size_t item) { return scan->space.byKind.at(item); };
    const auto name = [](std::size_t item) {
        const format::KindInfo& info = format::infoOf(static_cast<format::StructureKind>(item));
        return Cell{.text = toQt(info.name), .toolTip = toQt(info.explanation)};
    };
    const auto share = [scan, bytes](std::size_t item) { return percentCell(bytes(item), scan->space.fileBytes); };
    return {
        .size = scan != nullptr ? format::structureKindCount : 0,
        .columns = {{Cell::tr("Structure"), name},
                    bytesColumn(Cell::tr("Size"), bytes),
                    {Cell::tr("Share"), share, bytes, true}},
        .isShown = [bytes](std::size_t item) { return bytes(item) > 0; },
        .scan = scan,
    };
}

} // namespace h5loupe::items
