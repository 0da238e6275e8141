#pragma once

// Shell commands that mend a copy of a file, and never the file itself.

#include "model/diagnosis/finding.h"

namespace h5loupe::diagnosis
{

/// Sets the remedy to the words and then the command.
void prescribe(Finding& finding, std::string_view words, std::string command = {});

/// A command with a place for the copy's name.
struct RemedyStep {
    std::string before;
    std::string after;
};

/// Makes a copy, and runs the steps on it.
std::string commandOnCopy(const std::filesystem::path& file, std::span<const RemedyStep> steps);

/// The steps that make libhdf5 open a copy that is cut short or was not closed. `end` is where its structures end.
std::vector<RemedyStep> stepsToOpen(const File& file, Address end);

RemedyStep stepToRepair(const File& file, const format::ByteRepair& repair);

/// Makes an old-style group a new-style one, in place.
RemedyStep stepToConvertGroup(std::string_view path);

/// The options must be quoted already.
std::string repackCommand(const std::filesystem::path& file, std::string_view options);

} // namespace h5loupe::diagnosis
