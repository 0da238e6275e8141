#pragma once

// The parts of h5loupe that users do not run themselves. They lie in lib/h5loupe, beside the folder of its programs.

#include <filesystem>

namespace h5loupe::system
{

std::filesystem::path workerProgram();
std::filesystem::path traceLibrary();

} // namespace h5loupe::system
