#include "model/analysis/diagnosis/remedy.h"

#include "model/base/text.h"

#include <fmt/core.h>

namespace h5loupe::analysis
{
namespace
{

std::string shellPath(const std::filesystem::path& path)
{
    return shellQuoted((path.string().starts_with('-') ? "./" : "") + path.string());
}

/// Beside the file, under a name that nothing has yet.
std::string freshName(const File& file, std::string_view tag)
{
    for (unsigned number = 1;; ++number) {
        std::filesystem::path path = file.path();
        path.replace_filename(fmt::format("{}-{}{}{}", path.stem().string(), tag,
                                          number == 1 ? "" : std::to_string(number), path.extension().string()));
        if (!system::stampOf(path))
            return shellPath(path);
    }
}

} // namespace

void prescribe(Finding& finding, std::string_view words, std::string command)
{
    finding.remedy = command.empty() ? std::string(words) : fmt::format("{} {}", words, command);
    finding.command = std::move(command);
}

std::string commandOnCopy(const File& file, std::span<const std::string> steps)
{
    const std::string copy = freshName(file, "mended");
    std::string command = fmt::format("cp {0} {1} && chmod u+w {1}", shellPath(file.path()), copy);
    for (const std::string& step : steps)
        command += " && " + fmt::format(fmt::runtime(step), copy);
    return command;
}

std::vector<std::string> stepsToOpen(const File& file, Address end)
{
    const format::Superblock& superblock = file.superblock();
    std::vector<std::string> steps;
    if (const Address needed = std::max(end, superblock.storedEnd); file.end() < needed)
        steps.push_back(fmt::format("truncate -s {} {{}}", (needed + file.userBlockBytes()).value));
    // Without --increment, h5clear cuts the file at its stored end, and all that a writer added since is lost.
    if (superblock.isOpenForWriting() || superblock.isOpenForSwmrWriting() || superblock.storedEnd < end)
        steps.emplace_back("h5clear -s --increment=0 {}");
    return steps;
}

std::string stepToRepair(const File& file, const format::ByteRepair& repair)
{
    return fmt::format("printf '\\{:03o}' | dd of={{}} bs=1 seek={} conv=notrunc", repair.right,
                       repair.address.value + file.userBlockBytes());
}

std::string repackCommand(const File& file, std::string_view options)
{
    return fmt::format("h5repack {}{}{} {}", options, options.empty() ? "" : " ", shellPath(file.path()),
                       freshName(file, "repacked"));
}

} // namespace h5loupe::analysis
