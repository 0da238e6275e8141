#pragma once

#include "model/base/json.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace h5loupe::cli
{

enum class ExitStatus { Fine = 0, FoundErrors = 1, CannotRun = 2 };

/// An argument such as "FILE" or an option such as "--seconds", and the variable that receives it.
struct Parameter {
    std::string name;
    std::string help;
    std::variant<bool*, std::string*, std::uint64_t*, double*, std::vector<std::string>*> target;
    bool required = false;
    /// The words allowed, in any letter case.
    std::vector<std::string> choices;
    std::optional<std::pair<double, double>> range;
};

enum class OutputForm { Table, Json };

/// A subcommand as plain data, so that only main.cpp pays for compiling the argument parser.
/// An error from `run` is printed on standard error, and the exit status is 2.
struct Command {
    /// One word, or two for a nested command: "cache run".
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Parameter> parameters;
    /// Empty for the word that nested commands share.
    std::function<Result<ExitStatus>(OutputForm)> run;
    /// If set, it gets all words after "--" as they are, which the parser would reinterpret.
    std::vector<std::string>* trailingWords = nullptr;
};

/// If the words call this command and it takes trailing words, hands them over. Returns how many are left to parse.
int takeTrailingWords(const Command& command, std::span<char*> words);

/// For a command that needs only our own reader, and so takes a URL too.
Parameter fileParameter(std::string& path);
Parameter memoryParameter(std::string& size);

} // namespace h5loupe::cli
