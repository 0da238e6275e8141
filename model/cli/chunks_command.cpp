#include "model/base/text.h"
#include "model/browse/typed_path.h"
#include "model/chunking/plan.h"
#include "model/chunking/repack_remedy.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/diagnosis/shell_line.h"
#include "model/remote/open_named.h"
#include "model/trace/report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

namespace
{

using PlannedReads = std::vector<chunking::WeightedRead>;

struct ChunksOptions {
    std::string file;
    std::string path;
    std::vector<std::string> reads;
    std::string trace;
    std::string shape;
};

Result<PlannedReads> tracedSelections(const ChunksOptions& options, Address dataset)
{
    return trace::explainTrace(options.trace).and_then([&](const trace::Report& report) -> Result<PlannedReads> {
        const trace::FileReads* file = report.find(options.file);
        const trace::ObjectReads* object = file != nullptr ? file->find(dataset) : nullptr;
        if (object == nullptr || !object->chunked)
            return fail("The trace has no reads of this dataset.");
        if (object->chunked->selections.empty())
            return fail("The trace has no selections of this dataset: they were scattered points, or the program's "
                        "libhdf5 could not be asked. Give them with --read.");
        return object->chunked->selections;
    });
}

Result<PlannedReads> chosenReads(const ChunksOptions& options, Address dataset, const chunking::Shape& shape)
{
    if (options.reads.size() > chunking::mostPlannedReads)
        return fail(fmt::format("A plan takes at most {} reads.", chunking::mostPlannedReads));
    if (options.reads.empty() && options.trace.empty())
        return PlannedReads{{chunking::oneFrame(shape)}, {chunking::oneTimeSeries(shape)}};
    PlannedReads reads;
    for (const std::string& text : options.reads) {
        const auto read = chunking::parseRead(text, shape);
        if (!read)
            return tl::unexpected(read.error());
        reads.push_back(*read);
    }
    if (options.trace.empty())
        return reads;
    return tracedSelections(options, dataset).map([&](const PlannedReads& traced) {
        reads.insert(reads.end(), traced.begin(), traced.end());
        return reads;
    });
}

Json costToJson(const chunking::Cost& cost)
{
    return {{"chunks_touched", cost.chunksTouched},
            {"bytes_wanted", cost.bytesWanted},
            {"bytes_unpacked", cost.bytesUnpacked}};
}

Json planToJson(const chunking::Plan& plan, const std::optional<std::string>& command)
{
    Json json{{"shape", plan.present.shape},
              {"chunks", plan.present.chunk},
              {"selections", Json::array()},
              {"others", Json::array()},
              {"suggested_chunks", plan.proposed.chunk},
              {"keep_chunks", plan.keepsChunks()},
              {"explanation", describe(plan)}};
    for (const chunking::PlannedRead& planned : plan.reads) {
        Json row{{"selection", chunking::selectionText(planned.read.selection, plan.present.shape)},
                 {"weight", planned.read.weight}};
        row.update(costToJson(planned.now));
        row["suggested"] = costToJson(planned.then);
        json[planned.bystander.empty() ? "selections" : "others"].push_back(std::move(row));
    }
    if (command)
        json["command"] = *command;
    return json;
}

void printPlan(const chunking::Plan& plan, const std::optional<std::string>& command)
{
    fmt::print("Shape {}, in chunks of {} ({})\n\n", format::shapeText(plan.present.shape),
               format::shapeText(plan.present.chunk), formatBytes(plan.present.chunkBytes()));
    Table table({"Selection", ">Weight", ">Wanted", ">Chunks", ">Unpacked", ">Chunks then", ">Unpacked then"});
    for (const chunking::PlannedRead& planned : plan.reads) {
        table.addRow(
            {chunking::selectionText(planned.read.selection, plan.present.shape),
             planned.bystander.empty() ? formatCount(planned.read.weight) : fmt::format("({})", planned.bystander),
             formatBytes(planned.now.bytesWanted), formatCount(planned.now.chunksTouched),
             formatBytes(planned.now.bytesUnpacked), formatCount(planned.then.chunksTouched),
             formatBytes(planned.then.bytesUnpacked)});
    }
    table.print();
    fmt::print("\n{}\n", describe(plan));
    if (command && !plan.keepsChunks())
        fmt::print("To make such a copy, run:\n  {}\n", *command);
}

Result<chunking::Plan> planFor(const ChunksOptions& options, const File& file, Address object)
{
    const auto dataset = values::DatasetValues::open(file, object);
    const auto tiling = dataset ? chunking::tilingOf(**dataset) : fail(dataset.error().message.text());
    if (!tiling)
        return fail(fmt::format("Cannot plan the chunks of {}. {}", printable(options.path), tiling.error().message));
    return chosenReads(options, object, tiling->shape)
        .and_then([&](const PlannedReads& reads) -> Result<chunking::Plan> {
            if (options.shape.empty())
                return makePlan(*tiling, reads);
            return chunking::parseChunk(options.shape, *tiling).map([&](const chunking::Shape& chunk) {
                return makePlan(*tiling, reads, chunk);
            });
        });
}

Result<ExitStatus> runChunks(const ChunksOptions& options, OutputForm form)
{
    const auto file = remote::openNamed(options.file);
    const auto found =
        file.and_then([&](const auto& opened) { return browse::resolveTypedPath(*opened, options.path); });
    if (!found)
        return tl::unexpected(found.error());
    return planFor(options, **file, found->object).map([&](const chunking::Plan& plan) {
        const diagnosis::Remedy repack =
            chunking::repackTo((*file)->path(), {.path = found->path}, plan.proposed.chunk);
        if (form == OutputForm::Json)
            printJson(planToJson(plan, lacksItsUrl(repack) ? std::nullopt : shellLineOf(repack)));
        else
            printPlan(plan, shellLineOf(repack));
        return ExitStatus::Fine;
    });
}

} // namespace

Command chunksCommand()
{
    const auto options = std::make_shared<ChunksOptions>();
    return {"chunks",
            "Show what selections cost, and suggest a chunk shape for them",
            R"(h5loupe-cli chunks run.h5 /tas --read ":, 10, 20 @ 100" --read frame)",
            {fileParameter(options->file),
             {"PATH", "A chunked dataset", &options->path, true},
             {"--read",
              "A selection as NumPy writes it, or frame, or series; then perhaps @ and how often it is read. "
              "May be repeated (default: frame and series)",
              &options->reads},
             {"--trace", "Take the selections that a traced program made", &options->trace},
             {"--shape", "Judge this chunk shape, such as 730x18x18, instead of looking for one", &options->shape}},
            [options](OutputForm form) { return runChunks(*options, form); }};
}

} // namespace h5loupe::cli
