#include "model/cli/worker.h"

namespace h5loupe::cli {

void addCacheMethods(WorkerMethods&) {}

} // namespace h5loupe::cli
