#pragma once

#include "model/source/source.h"

#include <string>

namespace h5loupe::format
{

/// For a file with no HDF5 signature: what it is instead, as a clause such as "it is empty".
std::string describeForeignFile(const source::Source& source);

} // namespace h5loupe::format
