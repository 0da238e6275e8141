#include "model/base/text.h"
#include "model/browse/inspection.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/places.h"
#include "model/cli/scanned_file.h"
#include "model/format/core/limits.h"
#include "model/monitor/slots.h"
#include "model/remote/open_named.h"
#include "model/scan/place.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace h5loupe::cli
{
namespace
{

Json fieldsToJson(const std::vector<format::Field>& fields)
{
    Json list = Json::array();
    for (const format::Field& field : fields) {
        Json& json = list.emplace_back(Json::object());
        json["id"] = field.id;
        json["name"] = field.name;
        json["value"] = field.value.empty() ? Json() : Json(field.value);
        json["address"] = addressToJson(field.bytes.size > 0 ? field.bytes.start : format::Address());
        json["size"] = field.bytes.size;
        json["explanation"] = field.explanation;
        if (field.link)
            json["link"] = {{"kind", infoOf(field.link->kind).id}, {"address", addressToJson(field.link->address)}};
        if (field.isFaulty)
            json["faulty"] = true;
        if (!field.children.empty())
            json["fields"] = fieldsToJson(field.children);
    }
    return list;
}

void addFieldRows(Table& table, const std::vector<format::Field>& fields, std::size_t depth)
{
    for (const format::Field& field : fields) {
        const bool hasBytes = field.bytes.size > 0;
        table.addRow(
            {hasBytes ? toText(field.bytes.start) : "", hasBytes ? std::to_string(field.bytes.size) : "",
             std::string(2 * depth, ' ') + field.name,
             field.value + (field.link ? "  -> " + toText(*field.link) : "") + (field.isFaulty ? "  (!)" : "")});
        addFieldRows(table, field.children, depth + 1);
    }
}

std::size_t countFields(const std::vector<format::Field>& fields)
{
    std::size_t count = fields.size();
    for (const format::Field& field : fields)
        count += countFields(field.children);
    return count;
}

/// The window opens a header's continuations on demand; here they follow it, as they hold the object's messages too.
void appendContinuations(const format::File& file, std::vector<format::Field>& fields)
{
    std::set<format::Address> seen;
    std::size_t count = countFields(fields);
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const std::optional<format::StructureRef> link = fields[index].link;
        if (!link || link->kind != format::StructureKind::ObjectHeaderContinuation ||
            !seen.insert(link->address).second)
            continue;
        if (count >= format::limits::inspectedFields) {
            format::Field note = format::makeField("not_shown", "the " + toText(*link) + ", and any after it",
                                                   "The list of fields ends at its limit; show that address for more.");
            note.id = "not_shown";
            fields.push_back(std::move(note));
            return;
        }
        browse::Inspection more = browse::inspect(file, *link);
        count += countFields(more.fields);
        std::ranges::move(more.fields, std::back_inserter(fields));
    }
}

/// `place` is a path or an address.
Result<ExitStatus> printStructure(const format::File& file, const std::string& place, OutputForm form)
{
    // A path and an object header need no scan; any other structure takes its context from its owner.
    Result<browse::Place> found = scan::resolvePlace(file, nullptr, place);
    if (found ? found->ref.kind != format::StructureKind::ObjectHeader : !place.starts_with('/')) {
        const scan::Scan scan = scanWithProgress(file);
        found = scan::resolvePlace(file, &scan, place);
    }
    if (!found)
        return tl::unexpected(found.error());

    browse::Inspection inspection = browse::inspect(file, found->ref);
    appendContinuations(file, inspection.fields);
    if (form == OutputForm::Json) {
        printJson({{"kind", infoOf(inspection.ref.kind).id},
                   {"structure", monitor::keyOf(inspection.ref.kind)},
                   {"address", addressToJson(inspection.ref.address)},
                   {"size", inspection.bytes.size},
                   {"owner_address", addressToJson(inspection.ref.context.owner)},
                   {"fault", inspection.fault ? Json(toText(*inspection.fault)) : Json()},
                   {"fields", fieldsToJson(inspection.fields)}});
        return ExitStatus::Fine;
    }
    fmt::print("{}, {}{}\n", toText(inspection.ref), countOf(inspection.bytes.size, "byte"),
               inspection.role.empty() ? "" : ", " + inspection.role);
    if (inspection.fault)
        fmt::print("{}\n", toText(*inspection.fault));
    Table table({">ADDRESS", ">SIZE", "FIELD", "VALUE"});
    addFieldRows(table, inspection.fields, 0);
    fmt::print("\n");
    table.print();
    return ExitStatus::Fine;
}

} // namespace

Command showCommand()
{
    const auto path = std::make_shared<std::string>();
    const auto place = std::make_shared<std::string>();
    return {"show",
            "Show one structure's fields, with their byte ranges",
            "h5loupe-cli show run.h5 0x7af",
            {fileParameter(*path),
             {"PATH_OR_ADDRESS", "An object's path, or any address within a structure, in decimal or as 0x hex",
              place.get(), true}},
            [path, place](OutputForm form) {
                return remote::openNamed(*path).and_then(
                    [&](const auto& file) { return printStructure(*file, *place, form); });
            }};
}

} // namespace h5loupe::cli
