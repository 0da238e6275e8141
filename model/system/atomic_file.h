#pragma once

#include "model/base/result.h"

#include <filesystem>
#include <string_view>

namespace h5loupe::system
{

/// Leaves either the old file or the whole new one, whatever happens. It refuses to replace an HDF5 file.
Result<void> saveAtomically(const std::filesystem::path& path, std::string_view content);

} // namespace h5loupe::system
