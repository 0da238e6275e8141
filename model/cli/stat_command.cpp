#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/listing.h"
#include "model/cli/output.h"
#include "model/diagnosis/remote_cost.h"
#include "model/source/remote.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

void printSpace(const ScannedFile& scanned, OutputForm form)
{
    const diagnosis::CheckedScan& scan = scanned.scan;
    const scan::SpaceTotals& space = scan.space;
    Json json = Json::object();
    Table table({"PART", ">BYTES", ">SIZE", ">SHARE"});
    const auto addRow = [&](std::string name, std::uint64_t bytes) {
        table.addRow(
            {std::move(name), formatCount(bytes), formatBytes(bytes),
             fmt::format("{:.1f}%", 100.0 * static_cast<double>(bytes) / static_cast<double>(space.fileBytes))});
    };
    for (const auto& [key, name, bytes] : {std::tuple{"file_bytes", "file", space.fileBytes},
                                           {"metadata_bytes", "  metadata", space.metadataBytes},
                                           {"raw_bytes", "  raw data", space.rawBytes},
                                           {"free_bytes", "  free", space.freeBytes},
                                           {"user_block_bytes", "  user block", space.userBlockBytes},
                                           {"unaccounted_bytes", "  unaccounted", space.unaccountedBytes}}) {
        json[key] = bytes;
        addRow(name, bytes);
    }
    table.addRow({});
    json["by_kind"] = Json::object();
    for (std::size_t kind = 0; kind < space.byKind.size(); ++kind) {
        if (const format::KindInfo& info = infoOf(static_cast<StructureKind>(kind)); space.byKind[kind] > 0) {
            json["by_kind"][std::string(info.id)] = space.byKind[kind];
            addRow(std::string(info.name), space.byKind[kind]);
        }
    }
    const std::string oldestLibrary = fmt::format("{}.{}", scan.oldestLibrary[0], scan.oldestLibrary[1]);
    if (form == OutputForm::Json) {
        json["objects"] = scan.objects.size();
        json["superblock_version"] = scanned.file->superblock().version;
        json["oldest_library"] = oldestLibrary;
        json["read_calls"] = scan.readCalls;
        json["bytes_read"] = scan.bytesRead;
        json["changed_while_reading"] = scan.hasChanged;
        json["metadata_requests"] = countMetadataRequests(scan);
        if (const source::Remote* server = scanned.file->source()->remote())
            json["network"] = {{"requests", server->traffic().requests}, {"bytes", server->traffic().bytes}};
        printJson(json);
    } else {
        fmt::print("{}, superblock {}, readable from HDF5 {}\n\n", countOf(scan.objects.size(), "object"),
                   scanned.file->superblock().version, oldestLibrary);
        table.print();
    }
}

} // namespace

Command statCommand()
{
    return listingCommand("stat", "Account for every byte of the file", printSpace);
}

} // namespace h5loupe::cli
