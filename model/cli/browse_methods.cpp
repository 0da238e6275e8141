#include "model/cli/worker.h"

namespace h5loupe::cli {

void addBrowseMethods(WorkerMethods&) {}

} // namespace h5loupe::cli
