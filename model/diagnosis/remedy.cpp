#include "model/diagnosis/remedy.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{
namespace
{

std::string shellPath(const std::filesystem::path& path)
{
    return shellQuoted((path.string().starts_with('-') ? "./" : "") + path.string());
}

/// Beside the file, under a name that nothing has yet.
std::string freshName(const std::filesystem::path& file, std::string_view tag)
{
    for (unsigned number = 1;; ++number) {
        std::filesystem::path path = file;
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

std::string commandOnCopy(const std::filesystem::path& file, std::span<const RemedyStep> steps)
{
    const std::string copy = freshName(file, "mended");
    std::string command = fmt::format("cp {0} {1} && chmod u+w {1}", shellPath(file), copy);
    for (const RemedyStep& step : steps)
        command += fmt::format(" && {}{}{}", step.before, copy, step.after);
    return command;
}

std::vector<RemedyStep> stepsToOpen(const File& file, Address end)
{
    const format::Superblock& superblock = file.superblock();
    std::vector<RemedyStep> steps;
    if (const Address needed = std::max(end, superblock.storedEnd); file.end() < needed)
        steps.push_back({fmt::format("truncate -s {} ", (needed + file.userBlockBytes()).value)});
    // Without --increment, h5clear cuts the file at its stored end, and all that a writer added since is lost.
    if (superblock.hasWriteFlag() || superblock.storedEnd < end)
        steps.push_back({"h5clear -s --increment=0 "});
    return steps;
}

RemedyStep stepToRepair(const File& file, const format::ByteRepair& repair)
{
    return {fmt::format("printf '\\{:03o}' | dd of=", repair.right),
            fmt::format(" bs=1 seek={} conv=notrunc", repair.address.value + file.userBlockBytes())};
}

RemedyStep stepToConvertGroup(std::string_view path)
{
    // An old-style group cannot hold an external link, so libhdf5 converts it, in one pass over the heap.
    // h5repack opens each link by name instead, which on such a group takes hours.
    return {R"(python3 -c 'import os, sys, h5py; f = h5py.File(sys.argv[1], "r+"); g = f[os.fsencode(sys.argv[2])]; )"
            R"(g["new style"] = h5py.ExternalLink("none", "/"); del g["new style"]; f.close()' )",
            ' ' + shellQuoted(path)};
}

std::string repackCommand(const std::filesystem::path& file, std::string_view options)
{
    return fmt::format("h5repack {}{}{} {}", options, options.empty() ? "" : " ", shellPath(file),
                       freshName(file, "repacked"));
}

} // namespace h5loupe::diagnosis
