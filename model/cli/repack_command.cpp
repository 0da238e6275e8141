#include "model/base/shape_text.h"
#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/cure_run.h"
#include "model/cli/output.h"
#include "model/copy/report_json.h"
#include "model/protocol/memory_budget.h"
#include "model/source/url.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

struct RepackOptions {
    std::string file;
    std::string copy;
    std::vector<std::string> chunks;
    std::string memory;
    bool mends = false;
    diagnosis::Repack repack;

    Result<diagnosis::Action> action()
    {
        if (mends && (!chunks.empty() || !repack.newGroups.empty() || repack.compresses || repack.isForRemote ||
                      repack.usesNewFormat || repack.dropsPaging))
            return fail("--mend copies byte for byte, so it takes no other change. Repack the mended copy afterwards.");
        if (mends)
            return diagnosis::MendCopy{file, copy};
        for (const std::string& word : chunks) {
            const std::size_t mark = word.rfind('=');
            if (mark == std::string::npos)
                return fail(
                    fmt::format("--chunks takes PATH=SHAPE, as in /tas=730x18x18, and not \"{}\".", printable(word)));
            const auto shape = parseShape(word.substr(mark + 1));
            if (!shape)
                return tl::unexpected(shape.error());
            repack.chunks.push_back({word.substr(0, mark), *shape});
        }
        repack.file = file;
        repack.copy = copy;
        return repack;
    }
};

void printReport(const copy::Report& report, const std::filesystem::path& copy)
{
    Table table({"", "Before", "After"});
    for (const copy::FigureRow& row : rowsOf(report))
        table.addRow({std::string(row.name), row.before, row.after});
    table.print();
    fmt::print("\nSaved {}. {}\n", printable(copy.string()), report.proof);
    for (const std::string& note : report.notes)
        fmt::print("{}\n", note);
}

Result<ExitStatus> runRepack(RepackOptions& options, OutputForm form)
{
    const auto report = options.action().and_then([&](const diagnosis::Action& action) {
        return protocol::parseMemory(options.memory).and_then([&](std::uint64_t memory) {
            return runCure(action, memory);
        });
    });
    if (!report)
        return tl::unexpected(report.error());
    if (form == OutputForm::Json) {
        Json object{{"file", source::shownName(options.file)}, {"copy", options.copy}};
        object.update(copy::toJson(*report));
        printJson(object);
    } else {
        printReport(*report, options.copy);
    }
    return ExitStatus::Fine;
}

} // namespace

Command repackCommand()
{
    const auto options = std::make_shared<RepackOptions>();
    diagnosis::Repack& repack = options->repack;
    return {
        "repack",
        "Write a copy that holds the same, and prove it",
        "h5loupe-cli repack run.h5 series.h5 --chunks /tas=730x18x18",
        {fileParameter(options->file),
         {"OUT", "The copy; it must not exist", &options->copy, true},
         {"--chunks", "PATH=SHAPE: give a dataset other chunks, with its own filters; may be repeated",
          &options->chunks},
         {"--compress", "Pack plain datasets with gzip, where that pays", &repack.compresses},
         {"--for-remote", "Put all metadata at the front", &repack.isForRemote},
         {"--new-group", "Make this group a new-style one, which needs HDF5 1.8; may be repeated", &repack.newGroups},
         {"--new-format", "Use the structures of HDF5 1.10 throughout", &repack.usesNewFormat},
         {"--no-pages", "Do not allocate in pages, nor remember free space, even if FILE does", &repack.dropsPaging},
         {"--mend", "Copy byte for byte, but clear the write flag, correct the end and mend single bytes",
          &options->mends},
         memoryParameter(options->memory)},
        [options](OutputForm form) { return runRepack(*options, form); }};
}

} // namespace h5loupe::cli
