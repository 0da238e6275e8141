#pragma once

#include "model/base/result.h"
#include "model/copy/report.h"
#include "model/diagnosis/remedy.h"

namespace h5loupe::cli
{

/// Has a worker carry the action out, and gives the copy its name once it is proved. An interrupt leaves nothing.
Result<copy::Report> runCure(const diagnosis::Action& action, std::uint64_t memoryBytes);

} // namespace h5loupe::cli
