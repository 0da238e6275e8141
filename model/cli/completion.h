#pragma once

#include "model/cli/command.h"

#include <span>

namespace h5loupe::cli
{

/// What the shell may offer for the last of the words, which follow the program's name. The first line is "files", or
/// "command N" if another program's words start after N of ours, or "words" above a word, a tab and its help a line.
std::string completionsOf(std::span<const std::string> words, std::span<const Command> commands);

} // namespace h5loupe::cli
