#pragma once

// Paths inside an HDF5 file, in the file's own bytes.

#include <string>
#include <string_view>
#include <vector>

namespace h5loupe
{

/// The names in a path, without the empty ones and ".". Unlike in a file system, ".." is a name like any other.
std::vector<std::string> namesInPath(std::string_view path);

std::string joinPath(std::string_view group, std::string_view name);

/// A path as typed, made absolute and without "." or doubled or trailing slashes.
std::string tidyPath(std::string_view typed);

} // namespace h5loupe
