#include "model/base/text.h"
#include "model/batch/check_many.h"
#include "model/batch/file_list.h"
#include "model/cli/commands.h"
#include "model/cli/finding_json.h"
#include "model/cli/output.h"
#include "model/cli/scanned_file.h"
#include "model/diagnosis/wording.h"
#include "model/source/url.h"
#include "model/system/allocator.h"
#include "model/system/standard_streams.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

struct CheckArguments {
    std::vector<std::string> paths;
    std::string list;
    bool isJsonLines = false;
    batch::CheckOptions options;

    bool nameOnePlainFile() const
    {
        std::error_code ignored;
        return paths.size() == 1 && list.empty() && !isJsonLines && !options.follows &&
               (source::isUrl(paths.front()) || !std::filesystem::is_directory(paths.front(), ignored));
    }
};

ExitStatus printFindings(const ScannedFile& scanned, OutputForm form)
{
    const std::vector<diagnosis::Finding>& findings = scanned.scan.findings;
    if (form == OutputForm::Json) {
        const auto& data = scanned.scan.data;
        Json more = data ? Json{{"data", dataToJson(*data)}} : Json();
        if (scanned.scan.sourcesNotSought > 0)
            more["sources_not_sought"] = scanned.scan.sourcesNotSought;
        printJsonList(
            "findings", findings.size(), [&](std::size_t index) { return findingToJson(findings[index]); },
            more.is_null() ? nullptr : &more);
    } else {
        fmt::print("{}", findingsReport(*scanned.file, scanned.scan));
    }
    return std::ranges::count(findings, diagnosis::Severity::Error, &diagnosis::Finding::severity) > 0
               ? ExitStatus::FoundErrors
               : ExitStatus::Fine;
}

Json verdictToJson(const batch::Verdict& verdict)
{
    Json json{{"file", verdict.file.string()}, {"state", nameOf(verdict.state)}, {"findings", Json::array()}};
    for (const diagnosis::Finding& finding : verdict.findings)
        json["findings"].push_back(findingToJson(finding));
    if (verdict.bytes)
        json["bytes"] = *verdict.bytes;
    if (!verdict.reason.empty())
        json["reason"] = verdict.reason;
    if (verdict.data)
        json["data"] = dataToJson(*verdict.data);
    if (verdict.sourcesNotSought > 0)
        json["sources_not_sought"] = verdict.sourcesNotSought;
    return json;
}

class VerdictPrinter
{
public:
    VerdictPrinter(const CheckArguments& arguments, OutputForm form)
        : m_arguments(arguments), m_isJson(form == OutputForm::Json)
    {
        if (m_isJson)
            fmt::print(R"({{"schema":1,"files":[)");
    }

    void print(const batch::Verdict& verdict)
    {
        if (m_isJson) {
            fmt::print("{}{}", std::exchange(m_separator, ","), dumpJson(verdictToJson(verdict)));
        } else if (m_arguments.isJsonLines) {
            printJson(verdictToJson(verdict));
        } else {
            const std::string note = noteOn(verdict);
            fmt::print("{:<15}  {}{}{}\n", describeState(verdict.state, verdict.data.has_value()),
                       printable(verdict.file.string()), note.empty() ? "" : "  ", note);
        }
        if (verdict.isServerFault)
            printNote(verdict.reason);
        // Each line leaves whole, so that several programs can share one pipe.
        std::fflush(stdout);
    }

    void finish(const batch::Tally& tally) const
    {
        if (!m_isJson) {
            fmt::print(m_arguments.isJsonLines ? stderr : stdout, "{}\n",
                       tally.describe(m_arguments.options.readsData));
            return;
        }
        Json summary{{"passed_over", tally.passedOver}};
        for (const batch::FileState state : batch::statesWorstFirst) {
            if (state != batch::FileState::Present)
                summary[std::string(nameOf(state))] = tally.countOf(state);
        }
        fmt::print("],\"summary\":{}}}\n", dumpJson(summary));
    }

private:
    const CheckArguments& m_arguments;
    bool m_isJson;
    std::string_view m_separator;
};

Result<ExitStatus> checkManyFiles(const CheckArguments& arguments, OutputForm form)
{
    const Result<std::string> text =
        arguments.list.empty()
            ? std::string()
            : system::readWholeInput(arguments.list, batch::FileList::mostBytes, system::Pipes::Allowed);
    if (!text)
        return tl::unexpected(text.error());
    Result<batch::FileList> list = batch::FileList::of(*text);
    if (!list)
        return fail(fmt::format("Cannot read {} as a list of files: {}.", system::inputName(arguments.list),
                                list.error().message));
    const auto nextName = [&, path = arguments.paths.begin()]() mutable -> std::optional<std::filesystem::path> {
        if (path != arguments.paths.end())
            return *path++;
        const std::string_view name = list->next();
        return name.empty() ? std::nullopt : std::optional<std::filesystem::path>(name);
    };

    system::keepFreedMemory();
    VerdictPrinter printer(arguments, form);
    bool hasServerFault = false;
    std::stop_source stop;
    const batch::Tally tally = batch::checkMany(
        nextName, arguments.options,
        [&](const batch::Verdict& verdict) {
            printer.print(verdict);
            hasServerFault |= verdict.isServerFault;
            if (std::ferror(stdout) != 0)
                stop.request_stop();
        },
        stop.get_token());
    printer.finish(tally);
    const bool hasErrors = tally.countOf(batch::FileState::Damaged) + tally.countOf(batch::FileState::Unreadable) > 0;
    return hasServerFault ? ExitStatus::CannotRun : hasErrors ? ExitStatus::FoundErrors : ExitStatus::Fine;
}

Result<ExitStatus> runCheck(const CheckArguments& arguments, OutputForm form)
{
    if (arguments.paths.empty() && arguments.list.empty())
        return fail("FILE is required: name a file, a folder or a URL. See h5loupe-cli --help.");
    if (arguments.isJsonLines && form == OutputForm::Json)
        return fail("Choose one of --json and --jsonl.");
    if (!arguments.nameOnePlainFile())
        return checkManyFiles(arguments, form);
    const std::string& path = arguments.paths.front();
    return (arguments.options.readsData ? openAndVerify(path) : openAndScan(path)).map([&](const ScannedFile& scanned) {
        return printFindings(scanned, form);
    });
}

} // namespace

Command checkCommand()
{
    const auto arguments = std::make_shared<CheckArguments>();
    return {"check",
            "Say why a file is broken, slow or large, and what to do",
            "h5loupe-cli check run.h5 --data",
            {{"FILE", "HDF5 files, folders or URLs", &arguments->paths},
             {"--data", "Also read and unpack every value, and follow every reference", &arguments->options.readsData},
             {"--follow", "Also check the files that links and virtual datasets name, each once",
              &arguments->options.follows},
             {"--files-from", "Also check the names in this list, one a line; - is standard input", &arguments->list},
             {"--jsonl", "Print one line of JSON for each file", &arguments->isJsonLines}},
            [arguments](OutputForm form) { return runCheck(*arguments, form); }};
}

} // namespace h5loupe::cli
