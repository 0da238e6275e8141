#pragma once

#include "model/base/result.h"

#include <filesystem>

namespace h5loupe::hdf5
{

/// Writes a made-up experiment with deep B-trees and one of every common index. The file is whole or absent, and
/// never replaces another.
Result<void> writeSample(const std::filesystem::path& path);

} // namespace h5loupe::hdf5
