#pragma once

// Shell commands that mend a copy of a file, and never the file itself.

#include "model/analysis/finding.h"

namespace h5loupe::analysis
{

/// Sets the remedy to the words and then the command.
void prescribe(Finding& finding, std::string_view words, std::string command = {});

/// Makes a copy, and runs the steps on it. In each, {} stands for the copy.
std::string commandOnCopy(const File& file, std::span<const std::string> steps);

/// The steps that make libhdf5 open a copy that is cut short or was not closed. `end` is where its structures end.
std::vector<std::string> stepsToOpen(const File& file, Address end);

std::string stepToRepair(const File& file, const format::ByteRepair& repair);

/// The options must be quoted already.
std::string repackCommand(const File& file, std::string_view options);

} // namespace h5loupe::analysis
