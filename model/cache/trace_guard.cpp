#include "model/cache/trace_guard.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace h5loupe::cache
{
namespace
{

bool isTaken(const std::string& name)
{
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(name, ignored));
}

} // namespace

Result<void> checkTraceName(const std::string& name)
{
    if (isTaken(name))
        return fail(fmt::format(
            "trace_file_name names {}, which exists, and libhdf5 would empty it. Choose a new name.", printable(name)));
    const std::filesystem::path folder = std::filesystem::path(name).parent_path();
    std::error_code ignored;
    if (!folder.empty() && !std::filesystem::is_directory(folder, ignored))
        return fail(fmt::format("trace_file_name lies in {}, which is not a folder.", printable(folder.string())));
    return {};
}

Result<void> claimTraceName(const std::string& name)
{
    if (auto checked = checkTraceName(name); !checked)
        return checked;
    std::FILE* file = std::fopen(name.c_str(), "wx");
    if (file == nullptr)
        return fail(fmt::format("Cannot create the trace file {}: {}.", printable(name), std::strerror(errno)));
    std::fclose(file);
    return {};
}

std::string freeTraceName(const std::string& name)
{
    std::string candidate = name;
    for (unsigned number = 1; isTaken(candidate); ++number)
        candidate = fmt::format("{}.{}", name, number);
    return candidate;
}

} // namespace h5loupe::cache
