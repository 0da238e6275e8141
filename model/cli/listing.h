#pragma once

#include "model/cli/command.h"
#include "model/cli/scanned_file.h"

namespace h5loupe::cli
{

/// A command that scans one file and lists what it found. It is fine even with a damaged file.
Command listingCommand(const std::string& name, std::string summary, void (*print)(const ScannedFile&, OutputForm));

} // namespace h5loupe::cli
