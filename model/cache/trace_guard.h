#pragma once

// libhdf5 empties whatever trace_file_name names, even the HDF5 file that it is reading.

#include "model/base/result.h"

#include <string>

namespace h5loupe::cache
{

/// Fails if anything has that name, a dangling link included, or if its folder is missing. It changes nothing.
Result<void> checkTraceName(const std::string& name);

/// Creates the file, in one step with the check that it is new. Only a name that passed may go to libhdf5.
Result<void> claimTraceName(const std::string& name);

/// The name itself if it is free, else the first free one of "NAME.1", "NAME.2" and so on.
std::string freeTraceName(const std::string& name);

} // namespace h5loupe::cache
