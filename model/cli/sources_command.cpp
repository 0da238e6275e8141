#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/places.h"
#include "model/remote/open_named.h"
#include "model/sets/survey.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

Json useToJson(const sets::Use& use, const scan::Scan& scan)
{
    const sets::Source& source = use.source;
    Json json{{"object", pathToJson(pathOf(use, scan))},
              {"kind", nameOf(source.way)},
              {"file", source.file},
              {"state", nameOf(source.state)}};
    if (source.way != sets::Way::ExternalStorage)
        json["path"] = source.object;
    if (source.way != sets::Way::ExternalLink)
        json.update({{"fills", source.fills}, {"takes", source.takes}, {"shape", scan.shapeOf(scan.at(use.object))}});
    if (source.state != sets::SourceState::Missing && source.state != sets::SourceState::NotSought)
        json["found_at"] = source.place.string();
    if (source.state != sets::SourceState::Found)
        json["reason"] = describeState(source);
    return json;
}

std::vector<std::string> useCells(const sets::Use& use, const scan::Scan& scan)
{
    const sets::Source& source = use.source;
    return {std::string(nameOf(source.state)), pathOf(use, scan).value_or("(no path)"),
            use.link.empty() ? source.fills : "(a link)", source.takes};
}

ExitStatus printSources(const File& file, OutputForm form)
{
    scan::Scan scan = *scan::scanFile(file);
    std::vector<sets::Use> uses;
    sets::surveySources(file, scan, {}, [&](const sets::Use& use) { uses.push_back(use); });
    if (form == OutputForm::Json) {
        printJsonList("sources", uses.size(), [&](std::size_t index) { return useToJson(uses[index], scan); });
    } else if (uses.empty()) {
        fmt::print("This file names no source.\n");
    } else {
        printLongTable(
            {"STATE", "OBJECT", "FILLS", "TAKES", "SOURCE"}, uses.size(),
            [&](std::size_t index) { return useCells(uses[index], scan); },
            [&](std::size_t index) {
                const sets::Source& source = uses[index].source;
                return source.object.empty() ? source.file : source.file + ':' + source.object;
            });
    }
    if (!scan.damages.empty())
        printNote("not all of the file could be read, so this may be incomplete; see h5loupe-cli check.");
    return ExitStatus::Fine;
}

} // namespace

Command sourcesCommand()
{
    const auto path = std::make_shared<std::string>();
    return {"sources",
            "List the external links, virtual mappings and raw files, and whether each is there",
            "h5loupe-cli sources master.h5",
            {fileParameter(*path)},
            [path](OutputForm form) {
                return remote::openNamed(*path).map([&](const auto& file) { return printSources(*file, form); });
            }};
}

} // namespace h5loupe::cli
