#pragma once

#include "model/system/input_file.h"

#include <string>

namespace h5loupe::format
{

/// For a file with no HDF5 signature: what it is instead, as a clause such as "it is empty".
std::string describeForeignFile(const std::filesystem::path& path, const system::InputFile& file);

} // namespace h5loupe::format
