#include "model/system/installation.h"

namespace h5loupe::system
{
namespace
{

constexpr auto workerName = "h5loupe-worker";

std::filesystem::path privateFolder()
{
    std::error_code ignored;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
    const std::filesystem::path folder = program.parent_path();
    return program.filename() == workerName ? folder : folder.parent_path() / "lib/h5loupe";
}

} // namespace

std::filesystem::path workerProgram()
{
    return privateFolder() / workerName;
}

std::filesystem::path traceLibrary()
{
    return privateFolder() / "libh5loupe_preload.so";
}

std::filesystem::path bundledFontSettings()
{
    return privateFolder() / "fonts/fonts.conf";
}

} // namespace h5loupe::system
