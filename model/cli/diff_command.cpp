#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/compare/files.h"
#include "model/protocol/memory_budget.h"
#include "model/remote/open_named.h"
#include "model/system/allocator.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

using compare::Verdict;

struct DiffOptions {
    std::string first;
    std::string second;
    std::string memory;
};

Json comparisonToJson(const compare::Comparison& comparison)
{
    Json differences = Json::array();
    for (const compare::Difference& difference : comparison.differences) {
        differences.push_back({{"kind", nameOf(difference.verdict)},
                               {"aspect", nameOf(difference.aspect)},
                               {"path", difference.path.empty() ? Json() : Json(difference.path)},
                               {"attribute", difference.attribute ? Json(*difference.attribute) : Json()},
                               {"first", difference.first},
                               {"second", difference.second},
                               {"note", difference.note}});
    }
    return {{"equal", comparison.isEqual()},
            {"content_differences", comparison.count(Verdict::Content)},
            {"not_compared", comparison.count(Verdict::Unknown)},
            {"storage_differences", comparison.count(Verdict::Storage)},
            {"objects", comparison.objects},
            {"attributes", comparison.attributes},
            {"value_bytes", comparison.valueBytes},
            {"differences", std::move(differences)}};
}

void printComparison(const compare::Comparison& comparison)
{
    Table table({"Kind", "Object", "What", "A", "B", "Note"});
    for (const compare::Difference& difference : comparison.differences)
        table.addRow({std::string(nameOf(difference.verdict)), difference.path.empty() ? "(the file)" : difference.path,
                      subjectOf(difference), difference.first, difference.second, difference.note});
    if (!comparison.differences.empty()) {
        table.print();
        fmt::print("\n");
    }
    fmt::print("{}\n", summaryOf(comparison));
}

Result<ExitStatus> runDiff(const DiffOptions& options, OutputForm form)
{
    const auto memory = protocol::parseMemory(options.memory);
    const auto first = memory.and_then([&](auto) { return remote::openNamed(options.first); });
    const auto second = first.and_then([&](const auto&) { return remote::openNamed(options.second); });
    if (!second)
        return tl::unexpected(second.error());
    system::keepFreedMemory();
    const compare::Comparison comparison = [&] {
        ProgressLine line;
        return *compare::compareFiles(**first, **second, {*memory}, [&](double fraction) {
            line.show(fmt::format("Comparing: {:.0f}%", 100 * fraction));
        });
    }();
    if (form == OutputForm::Json)
        printJson(comparisonToJson(comparison));
    else
        printComparison(comparison);
    return comparison.isEqual() ? ExitStatus::Fine : ExitStatus::FoundErrors;
}

} // namespace

Command diffCommand()
{
    const auto options = std::make_shared<DiffOptions>();
    return {"diff",
            "Say what differs between two files in content, and what only in storage",
            "h5loupe-cli diff run.h5 copy.h5",
            {{"A", "One HDF5 file", &options->first, true},
             {"B", "The other", &options->second, true},
             memoryParameter(options->memory)},
            [options](OutputForm form) { return runDiff(*options, form); }};
}

} // namespace h5loupe::cli
