#include "model/cli/commands.h"

#include <algorithm>
#include <iterator>

namespace h5loupe::cli
{

std::vector<Command> allCommands()
{
    std::vector<Command> all{checkCommand(),   objectsCommand(), btreesCommand(), showCommand(),   statCommand(),
                             sourcesCommand(), valuesCommand(),  repackCommand(), rescueCommand(), diffCommand()};
    std::ranges::move(cacheCommands(), std::back_inserter(all));
    all.insert(all.end(),
               {watchCommand(), recordingCommand(), traceCommand(), readsCommand(), chunksCommand(), sampleCommand()});
    return all;
}

} // namespace h5loupe::cli
