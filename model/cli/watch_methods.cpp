#include "model/cli/worker.h"

namespace h5loupe::cli {

void addWatchMethods(WorkerMethods&) {}

} // namespace h5loupe::cli
