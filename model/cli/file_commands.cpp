#include "model/cli/command.h"

namespace h5loupe::cli {

std::vector<Command> fileCommands()
{
    return {};
}

} // namespace h5loupe::cli
