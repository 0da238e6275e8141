#pragma once

#include "model/cli/command.h"

namespace h5loupe::cli
{

/// In the order of --help.
std::vector<Command> allCommands();

// Each is defined in the file of its name.
Command checkCommand();
Command objectsCommand();
Command btreesCommand();
Command showCommand();
Command statCommand();
Command sourcesCommand();
Command valuesCommand();
Command repackCommand();
Command rescueCommand();
Command diffCommand();
std::vector<Command> cacheCommands();
Command watchCommand();
Command recordingCommand();
Command traceCommand();
Command readsCommand();
Command chunksCommand();
Command sampleCommand();

} // namespace h5loupe::cli
