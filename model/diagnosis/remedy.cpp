#include "model/diagnosis/remedy.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{
namespace
{

std::filesystem::path freshPathBeside(const std::filesystem::path& file, std::string_view tag)
{
    for (unsigned number = 1;; ++number) {
        std::filesystem::path path = file;
        path.replace_filename(fmt::format("{}-{}{}{}", path.stem().string(), tag,
                                          number == 1 ? "" : std::to_string(number), path.extension().string()));
        if (!system::stampOf(path))
            return path;
    }
}

} // namespace

MendCopy mendedCopyOf(const std::filesystem::path& file)
{
    return {file, freshPathBeside(file, "mended")};
}

Repack repackOf(const std::filesystem::path& file)
{
    return {file, freshPathBeside(file, "repacked")};
}

} // namespace h5loupe::diagnosis
