#pragma once

// The parts of h5loupe that users do not run themselves. They lie in lib/h5loupe, beside the folder of its programs.

#include <filesystem>

namespace h5loupe::system
{

std::filesystem::path workerProgram();
std::filesystem::path traceLibrary();
/// Settings for fontconfig, which only the archive has.
std::filesystem::path bundledFontSettings();

} // namespace h5loupe::system
