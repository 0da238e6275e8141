#pragma once

#include "model/base/json.h"
#include "model/diagnosis/finding.h"
#include "model/verify/data_report.h"

namespace h5loupe::cli
{

Json findingToJson(const diagnosis::Finding& finding);
Json dataToJson(const verify::DataReport& data);

} // namespace h5loupe::cli
