#include "model/base/spelling.h"
#include "model/base/text.h"
#include "model/cli/commands.h"
#include "model/cli/completion.h"
#include "model/cli/output.h"
#include "model/client/fresh_worker.h"
#include "model/source/url.h"
#include "model/system/child_process.h"
#include "model/system/input_file.h"
#include "model/system/installation.h"
#include "model/system/standard_streams.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

namespace h5loupe::cli
{
namespace
{

constexpr auto overview = R"(Examples:
  h5loupe-cli check run.h5                    why is it broken, slow or large?
  h5loupe-cli check archive/ --data           which of these files are bad?
  h5loupe-cli btrees run.h5 --json            every B-tree, for a script
  h5loupe-cli show run.h5 /entry/data         one structure, field by field
  h5loupe-cli repack run.h5 small.h5 --compress
  h5loupe-cli rescue broken.h5 saved.h5
  h5loupe-cli cache tune run.h5 --workload lookup
  h5loupe-cli trace -o run.trace -- python3 script.py
  h5loupe-cli reads run.trace                 why is my program slow?
  h5loupe-cli watch run.h5 --seconds 60

Exit status: 0 fine; 1 an error was found, or a profile is invalid; 2 wrong usage, or a failed read or write.)";

void addParameter(CLI::App& app, const Parameter& parameter)
{
    const auto add = [&]<typename T>(T* target) {
        if constexpr (std::is_same_v<T, bool>)
            return app.add_flag(parameter.name, *target, parameter.help);
        else
            return app.add_option(parameter.name, *target, parameter.help)
                ->allow_extra_args(std::is_same_v<T, std::vector<std::string>> && !parameter.name.starts_with('-'));
    };
    CLI::Option* option = std::visit(add, parameter.target)->required(parameter.required);
    if (!parameter.choices.empty())
        option->transform(CLI::IsMember(parameter.choices, CLI::ignore_case));
    if (parameter.range) {
        // CLI::Range lets NaN through.
        option->check([range = *parameter.range](const std::string& text) {
            const double value = std::strtod(text.c_str(), nullptr);
            return value >= range.first && value <= range.second
                       ? std::string()
                       : fmt::format("{} is not between {} and {}", text, range.first, range.second);
        });
    }
}

CLI::App& addCommand(CLI::App& app, const Command& command)
{
    const std::size_t space = command.name.find(' ');
    CLI::App* parent = space == std::string::npos ? &app : app.get_subcommand(command.name.substr(0, space));
    CLI::App& added = *parent->add_subcommand(command.name.substr(space + 1), command.summary);
    for (const Parameter& parameter : command.parameters)
        addParameter(added, parameter);
    if (command.run)
        added.footer("Example:\n  " + command.example);
    else
        added.require_subcommand(1);
    return added;
}

/// The parser would only say that a command is required.
Result<void> checkCommandWords(const CLI::App& app, std::span<char*> words)
{
    const CLI::App* parent = &app;
    std::string prefix;
    for (const std::string word : words) {
        const auto commands = parent->get_subcommands({});
        if (commands.empty() || word.starts_with('-'))
            break;
        if (const auto named = std::ranges::find(commands, word, &CLI::App::get_name); named != commands.end()) {
            parent = *named;
            prefix += word + ' ';
            continue;
        }
        std::vector<std::string> known;
        std::optional<std::string> meant;
        for (const CLI::App* command : commands) {
            if (!command->get_group().empty())
                known.push_back(command->get_name());
            if (!command->get_subcommands([&](const CLI::App* inner) { return inner->get_name() == word; }).empty())
                meant = command->get_name() + ' ' + word;
        }
        if (!meant)
            meant = closestWord(word, known);
        if (!meant && prefix.empty() && system::stampOf(word))
            meant = "check " + shellQuoted(word);
        return fail(fmt::format("There is no command \"{}{}\". {}", prefix, word,
                                meant ? fmt::format("Did you mean \"{}{}\"?", prefix, *meant)
                                      : fmt::format("The commands are: {}.", fmt::join(known, ", "))));
    }
    return {};
}

/// A question to add to the parser's complaint, if a word that it could not place is close to an option.
std::string suggestOption(const CLI::App& app)
{
    const CLI::App* command = &app;
    while (!command->get_subcommands().empty())
        command = command->get_subcommands().front();
    std::vector<std::string> known;
    for (const CLI::Option* option : command->get_options())
        std::ranges::copy(option->get_lnames(), std::back_inserter(known));
    for (const std::string& word : app.remaining(true)) {
        if (!word.starts_with("--"))
            continue;
        const std::string name = word.substr(2, word.find('=') - 2);
        if (const auto meant = closestWord(name, known); meant && *meant != name)
            return fmt::format(" Did you mean --{} for --{}?", *meant, name);
    }
    return {};
}

std::string versionLine()
{
    const auto library = client::callFreshWorker(protocol::VersionRequest());
    return fmt::format("h5loupe-cli {} ({})", H5LOUPE_VERSION,
                       library ? "HDF5 " + library->number : library.error().message);
}

std::vector<Command> commandTable(bool& json)
{
    std::vector<Command> commands{{"cache", "Validate, measure, tune and export metadata cache settings"}};
    for (const Command& command : allCommands())
        commands.emplace_back(command).parameters.push_back({"--json", "Print JSON instead of a table", &json});
    return commands;
}

Result<ExitStatus> run(int argc, char** argv)
{
    bool json = false;
    const std::vector<Command> commands = commandTable(json);
    // The shells ask about half a line, which the parser would refuse.
    if (argc > 1 && std::string_view(argv[1]) == "complete") {
        fmt::print("{}", completionsOf(std::vector<std::string>(argv + 2, argv + argc), commands));
        return ExitStatus::Fine;
    }

    CLI::App app("Reads the inside of HDF5 files. It never writes to them or locks them.", "h5loupe-cli");
    app.set_version_flag("--version", versionLine);
    app.require_subcommand(1);
    const CLI::App* worker = app.add_subcommand("worker")->group("");
    const Command* chosen = nullptr;
    for (const Command& command : commands) {
        CLI::App& added = addCommand(app, command);
        if (command.run)
            added.callback([&] { chosen = &command; });
    }
    app.footer(overview);

    if (const auto known = checkCommandWords(app, std::span(argv, argc).subspan(std::min(argc, 1))); !known)
        return tl::unexpected(known.error());
    for (const Command& command : commands)
        argc = takeTrailingWords(command, std::span(argv, argc));
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        fmt::print("{}", text.str());
        return ExitStatus::Fine;
    } catch (const CLI::ParseError& error) {
        return fail(fmt::format("{}.{} See h5loupe-cli --help.", error.what(), suggestOption(app)));
    }
    if (worker->parsed())
        return tl::unexpected(system::become(system::workerProgram()));
    return chosen->run(json ? OutputForm::Json : OutputForm::Table);
}

} // namespace
} // namespace h5loupe::cli

int main(int argc, char** argv)
{
    using namespace h5loupe;
    system::makeFailedWritesErrors();
    try {
        Result<cli::ExitStatus> status;
        const Result<void> printed = cli::printChecked([&] { status = cli::run(argc, argv); });
        if (status && printed)
            return static_cast<int>(*status);
        std::fprintf(stderr, "h5loupe-cli: %s\n",
                     printable(source::withoutSecrets((status ? printed.error() : status.error()).message)).c_str());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "h5loupe-cli: %s\n", error.what());
    }
    return static_cast<int>(cli::ExitStatus::CannotRun);
}
