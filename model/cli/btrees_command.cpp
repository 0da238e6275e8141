#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/listing.h"
#include "model/cli/output.h"
#include "model/cli/places.h"
#include "model/format/btree2/btree2.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace h5loupe::cli
{
namespace
{

std::vector<std::string> treeCells(const scan::IndexRow& row)
{
    return {toText(row.top.address),   std::string(nameOf(row.form)), std::string(row.role),
            std::to_string(row.depth), formatCount(row.records),      formatBytes(row.bytes)};
}

void addBTree2Header(Json& tree, const format::BTree2Header& header, format::Widths widths)
{
    Json levels = Json::array();
    for (const format::NodeInfo& info : header.nodeInfo) {
        levels.push_back({{"max_nrec", info.maxRecords},
                          {"split_nrec", info.splitRecords},
                          {"merge_nrec", info.mergeRecords},
                          {"cum_max_nrec", info.maxRecordsBeneath}});
    }
    tree["node_size"] = header.nodeSize;
    tree["rrec_size"] = header.recordSize;
    tree["split_percent"] = header.splitPercent;
    tree["merge_percent"] = header.mergePercent;
    tree["root"] = {{"addr", addressToJson(header.root.address)},
                    {"node_nrec", header.root.records},
                    {"all_nrec", header.root.allRecords}};
    tree["hdr_size"] = header.status.size;
    tree["max_nrec_size"] = header.countWidth;
    tree["sizeof_addr"] = widths.address;
    tree["sizeof_size"] = widths.length;
    tree["node_info"] = std::move(levels);
}

Json treeToJson(format::Reader& reader, const scan::Scan& scan, const scan::IndexRow& row)
{
    Json tree{{"version", row.form == index::IndexForm::BTree1 ? 1 : 2},
              {"address", addressToJson(row.top.address)},
              {"type", row.type},
              {"role", row.role},
              {"owner", pathToJson(scan.pathOf(row.owner))},
              {"owner_address", addressToJson(row.top.context.owner)},
              {"depth", row.depth},
              {"records", row.records},
              {"bytes", row.bytes}};
    if (row.form == index::IndexForm::BTree2)
        addBTree2Header(tree, readBTree2Header(reader, row.top), reader.widths());
    return tree;
}

void printBTrees(const ScannedFile& scanned, OutputForm form)
{
    const diagnosis::CheckedScan& scan = scanned.scan;
    std::vector<scan::IndexRow> trees;
    std::ranges::copy_if(scan.indexes, std::back_inserter(trees),
                         [](const scan::IndexRow& row) { return isBTree(row.form); });
    if (form == OutputForm::Json) {
        format::Reader reader(*scanned.file);
        printJsonList("btrees", trees.size(),
                      [&](std::size_t index) { return treeToJson(reader, scan, trees[index]); });
    } else if (trees.empty()) {
        fmt::print("This file has no B-tree.\n");
    } else {
        printLongTable(
            {">ADDRESS", "FORM", "ROLE", ">DEPTH", ">RECORDS", ">SIZE", "OWNER"}, trees.size(),
            [&](std::size_t index) { return treeCells(trees[index]); },
            [&](std::size_t index) { return ownerText(scan, trees[index].owner); });
    }
}

} // namespace

Command btreesCommand()
{
    return listingCommand("btrees", "List every B-tree, with its owner", printBTrees);
}

} // namespace h5loupe::cli
