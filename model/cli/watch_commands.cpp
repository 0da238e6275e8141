#include "model/cli/command.h"

namespace h5loupe::cli {

std::vector<Command> watchCommands()
{
    return {};
}

} // namespace h5loupe::cli
