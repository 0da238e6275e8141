#pragma once

// How the commands print where something lies.

#include "model/base/json.h"
#include "model/scan/scan.h"

namespace h5loupe::cli
{

/// Both are null where there is none.
Json addressToJson(format::Address address);
Json pathToJson(const std::optional<std::string>& path);

/// For a table: the object's path, or why it has none.
std::string ownerText(const scan::Scan& scan, scan::ObjectIndex owner);

} // namespace h5loupe::cli
