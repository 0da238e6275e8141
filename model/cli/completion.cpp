#include "model/cli/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace h5loupe::cli
{
namespace
{

constexpr auto anyFile = "files\n";

/// The words that begin with what has been typed.
class WordOffer
{
public:
    explicit WordOffer(std::string_view typed) : m_typed(typed) {}

    void add(std::string_view word, std::string_view help = {})
    {
        if (word.starts_with(m_typed))
            m_text += fmt::format("{}\t{}\n", word, help.substr(0, help.find('\n')));
    }

    const std::string& text() const { return m_text; }

private:
    std::string_view m_typed;
    std::string m_text = "words\n";
};

/// None for an argument such as FILE.
std::vector<std::string> optionNamesOf(const Parameter& parameter)
{
    std::vector<std::string> names;
    std::istringstream list(parameter.name);
    for (std::string name; std::getline(list, name, ',') && name.starts_with('-');)
        names.push_back(name);
    return names;
}

std::string completeValue(const Parameter& parameter, std::string_view typed)
{
    if (parameter.choices.empty() && std::holds_alternative<std::string*>(parameter.target))
        return anyFile;
    WordOffer offer(typed);
    for (const std::string& choice : parameter.choices)
        offer.add(choice);
    return offer.text();
}

std::string completeParameter(const Command& command, std::span<const std::string> earlier, std::string_view typed)
{
    if (const auto dashes = std::ranges::find(earlier, "--"); dashes != earlier.end())
        return command.trailingWords != nullptr ? fmt::format("command {}\n", dashes - earlier.begin() + 1) : anyFile;
    WordOffer options(typed);
    bool takesArguments = false;
    for (const Parameter& parameter : command.parameters) {
        const std::vector<std::string> names = optionNamesOf(parameter);
        takesArguments |= names.empty();
        for (const std::string& name : names) {
            if (name == earlier.back() && !std::holds_alternative<bool*>(parameter.target))
                return completeValue(parameter, typed);
            options.add(name, parameter.help);
        }
    }
    options.add("--help", "Print this command's help");
    return takesArguments && !typed.starts_with('-') ? anyFile : options.text();
}

} // namespace

std::string completionsOf(std::span<const std::string> words, std::span<const Command> commands)
{
    if (words.empty())
        return WordOffer({}).text();
    const auto earlier = words.first(words.size() - 1);
    std::string family;
    for (const std::string& word : earlier) {
        const auto named = std::ranges::find(commands, family + word, &Command::name);
        if (named != commands.end() && named->run)
            return completeParameter(*named, earlier, words.back());
        family += word + ' ';
    }
    WordOffer offer(words.back());
    for (const Command& command : commands) {
        if (command.name.starts_with(family) && command.name.find(' ', family.size()) == std::string::npos)
            offer.add(command.name.substr(family.size()), command.summary);
    }
    if (words.back().starts_with('-')) {
        offer.add("--help", "Print the help");
        if (family.empty())
            offer.add("--version", "Print the versions of h5loupe and HDF5");
    }
    return offer.text();
}

} // namespace h5loupe::cli
