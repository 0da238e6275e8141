#include "model/cli/command.h"

namespace h5loupe::cli {

std::vector<Command> cacheCommands()
{
    return {};
}

} // namespace h5loupe::cli
