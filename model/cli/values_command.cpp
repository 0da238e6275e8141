#include "model/base/text.h"
#include "model/browse/object.h"
#include "model/cli/commands.h"
#include "model/cli/output.h"
#include "model/cli/value_writers.h"
#include "model/remote/open_named.h"
#include "model/scan/scan.h"
#include "model/sets/open_values.h"
#include "model/system/allocator.h"
#include "model/system/standard_streams.h"
#include "model/values/stored_targets.h"

#include <fmt/format.h>

namespace h5loupe::cli
{
namespace
{

struct ValuesOptions {
    std::string file;
    std::string path;
    std::string selection;
    bool isCsv = false;
    bool isRaw = false;
    bool readsOutside = false;
};

Result<ValueForm> valueFormOf(const ValuesOptions& options, OutputForm form)
{
    const bool isJson = form == OutputForm::Json;
    if (std::ranges::count(std::array{options.isCsv, options.isRaw, isJson}, true) > 1)
        return fail("Choose one of --csv, --raw and --json.");
    if (options.isRaw && system::standardOutputIsTerminal())
        return fail("--raw writes bytes that would garble a terminal. Send them to a file or a pipe.");
    return options.isRaw   ? ValueForm::Raw
           : options.isCsv ? ValueForm::Csv
           : isJson        ? ValueForm::Json
                           : ValueForm::Table;
}

ExitStatus reportOmissions(const values::DatasetValues& dataset, const Omissions& omissions, ValueForm form)
{
    std::fflush(stdout);
    if (dataset.doubt())
        printNote("The dataset's header is damaged, so the values may be wrong. " + toPhrase(*dataset.doubt()).text());
    std::ranges::for_each(omissions.causes(), printNote);
    if (const std::uint64_t missing = omissions.bad() + omissions.unreadable(); missing > 0) {
        printNote(form == ValueForm::Raw ? "The output ends before the first element that could not be read."
                                         : fmt::format("{} could not be read.", countOf(missing, "element")));
    }
    return omissions.bad() > 0 || dataset.doubt() ? ExitStatus::FoundErrors
           : omissions.unreadable() > 0           ? ExitStatus::CannotRun
                                                  : ExitStatus::Fine;
}

Result<ExitStatus> printValues(const values::DatasetValues& dataset, const values::Selection& selection, ValueForm form)
{
    if (form == ValueForm::Raw && dataset.type().usesGlobalHeap)
        return fail("Its elements only point to their values, so --raw cannot give them. Use --json or --csv.");
    // Only the scan knows an object's path, so it runs at the first reference.
    std::optional<scan::Scan> scan;
    format::Reader reader(dataset.file());
    values::StoredTargets targets(reader, [&](Address object) {
        if (!scan)
            scan = scan::scanFile(dataset.file());
        return scan->pathOf(scan->find(object));
    });
    Omissions omissions;
    const std::unique_ptr<ValueWriter> writer = makeValueWriter(form, {dataset, selection, targets, omissions});
    std::optional<ProgressLine> line;
    if (!system::standardOutputIsTerminal())
        line.emplace();
    std::uint64_t done = 0;
    const auto read = dataset.readInPieces(selection, [&](const values::Values& piece) {
        for (const values::Gap& gap : piece.gaps)
            omissions.add(gap);
        done += piece.count();
        if (line)
            line->show(fmt::format("Reading: {} of {}", formatCount(done), countOf(selection.elements(), "element")));
        return writer->write(piece);
    });
    line.reset();
    if (!read)
        return fail(read.error().message.text());
    writer->finish();
    return reportOmissions(dataset, omissions, form);
}

Result<ExitStatus> runValues(const ValuesOptions& options, OutputForm outputForm)
{
    const Result<ValueForm> form = valueFormOf(options, outputForm);
    if (!form)
        return tl::unexpected(form.error());
    system::keepFreedMemory();
    const auto file = remote::openNamed(options.file);
    const Result<sets::Located> object =
        file.and_then([&](const auto& opened) { return sets::followPath(opened, options.path); });
    if (!object)
        return tl::unexpected(object.error());
    const auto cannotRead = [&](const std::string& reason) {
        return Error{fmt::format("Cannot read {}. {}", printable(options.path), reason)};
    };
    const auto dataset = sets::openValues(
        object->file, object->object,
        sets::Trail(**file, options.readsOutside ? sets::RawFiles::Anywhere : sets::RawFiles::InFolder));
    if (!dataset)
        return tl::unexpected(cannotRead(
            dataset.error().message.text() +
            (dataset.error().kind == values::Refusal::Kind::OutsideFolder ? " Add --outside to read it." : "")));
    return values::parseSelection(options.selection, (*dataset)->shape())
        .and_then([&](const values::Selection& selection) {
            return printValues(**dataset, selection, *form).map_error([&](const Error& error) {
                return cannotRead(error.message);
            });
        });
}

} // namespace

Command valuesCommand()
{
    const auto options = std::make_shared<ValuesOptions>();
    return {"values",
            "Print a dataset's values, or a selection of them",
            "h5loupe-cli values run.h5 /entry/data --select \"0, 10:20, ::2\" --csv",
            {fileParameter(options->file),
             {"PATH", "The dataset", &options->path, true},
             {"--select", "The elements, as NumPy writes them; all by default", &options->selection},
             {"--csv", "Print CSV instead of a table", &options->isCsv},
             {"--raw", "Write the elements' bytes, in their stored type and in C order", &options->isRaw},
             {"--outside", "Read external raw storage even where it lies outside the file's folder",
              &options->readsOutside}},
            [options](OutputForm form) { return runValues(*options, form); }};
}

} // namespace h5loupe::cli
