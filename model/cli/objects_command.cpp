#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/listing.h"
#include "model/cli/output.h"
#include "model/cli/places.h"
#include "model/format/core/dimensions.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace h5loupe::cli
{
namespace
{

Json objectToJson(const scan::Scan& scan, std::size_t index)
{
    const scan::ObjectRow& row = scan.objects[index];
    Json object = Json::object();
    object["path"] = pathToJson(scan.pathOf(static_cast<scan::ObjectIndex>(index)));
    object["address"] = addressToJson(row.address);
    object["kind"] = nameOf(row.kind);
    // These three are libhdf5's figures, so that a script can compare them; the two that follow leave nothing out.
    object["attributes"] = row.areAttributesUncountedByLibrary ? 0 : row.attributes;
    object["header_bytes"] = row.headerBytes;
    std::uint64_t indexBytes = row.indexBytes;
    for (const scan::IndexRow& owned :
         std::ranges::equal_range(scan.indexes, static_cast<scan::ObjectIndex>(index), {}, &scan::IndexRow::owner))
        indexBytes -= std::min(indexBytes, owned.bytesUncountedByLibrary);
    object["index_bytes"] = indexBytes;
    object["attributes_found"] = row.attributes;
    object["metadata_bytes"] = row.metadataBytes();
    if (row.kind == ObjectKind::Group)
        object["links"] = row.members;
    if (row.kind != ObjectKind::Dataset)
        return object;
    object["shape"] = row.rank ? Json(scan.shapeOf(row)) : Json();
    object["layout"] = row.layout ? Json(nameOf(*row.layout)) : Json();
    object["stored_bytes"] = row.storedBytes;
    if (row.layout == LayoutClass::Chunked)
        object["chunks"] = row.members;
    if (const auto ratio = scan.packingRatioOf(static_cast<scan::ObjectIndex>(index)))
        object["packing_ratio"] = *ratio;
    return object;
}

std::vector<std::string> objectCells(const scan::Scan& scan, std::size_t index)
{
    const scan::ObjectRow& row = scan.objects[index];
    const bool isDataset = row.kind == ObjectKind::Dataset;
    return {toText(row.address),
            std::string(nameOf(row.kind)),
            !isDataset      ? ""
            : !row.rank     ? "empty"
            : row.rank == 0 ? "scalar"
                            : format::shapeText(scan.shapeOf(row)),
            row.layout ? std::string(nameOf(*row.layout)) : "",
            row.kind == ObjectKind::Group || row.layout == LayoutClass::Chunked ? formatCount(row.members) : "",
            formatCount(row.attributes),
            formatBytes(row.headerBytes),
            formatBytes(row.indexBytes),
            isDataset ? formatBytes(row.storedBytes) : ""};
}

void printObjects(const ScannedFile& scanned, OutputForm form)
{
    const diagnosis::CheckedScan& scan = scanned.scan;
    if (form == OutputForm::Json) {
        printJsonList("objects", scan.objects.size(), [&](std::size_t index) { return objectToJson(scan, index); });
    } else {
        printLongTable(
            {">ADDRESS", "KIND", "SHAPE", "LAYOUT", ">LINKS/CHUNKS", ">ATTRIBUTES", ">HEADER", ">INDEX", ">STORED",
             "PATH"},
            scan.objects.size(), [&](std::size_t index) { return objectCells(scan, index); },
            [&](std::size_t index) { return ownerText(scan, static_cast<scan::ObjectIndex>(index)); });
    }
}

} // namespace

Command objectsCommand()
{
    return listingCommand("objects", "List every group, dataset and named datatype", printObjects);
}

} // namespace h5loupe::cli
