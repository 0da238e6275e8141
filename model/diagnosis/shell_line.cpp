#include "model/diagnosis/shell_line.h"

#include "model/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::diagnosis
{
namespace
{

std::string shellPath(const std::filesystem::path& path)
{
    return shellQuoted((path.string().starts_with('-') ? "./" : "") + path.string());
}

std::optional<std::string> spell(ByHand /*unused*/)
{
    return std::nullopt;
}

std::optional<std::string> spell(const Salvage& /*unused*/)
{
    return std::nullopt;
}

std::string patchSteps(std::span<const MendCopy::BytePatch> patches, const std::string& copy)
{
    constexpr std::size_t mostSpelledOut = 3;
    std::string steps;
    if (patches.size() <= mostSpelledOut) {
        for (const MendCopy::BytePatch& patch : patches)
            steps += fmt::format(" && printf '\\{:03o}' | dd of={} bs=1 seek={} conv=notrunc", patch.repair.right, copy,
                                 patch.offset);
        return steps;
    }
    for (const MendCopy::BytePatch& patch : patches)
        steps += fmt::format(" {}:{:03o}", patch.offset, patch.repair.right);
    return fmt::format(
        R"( && (for p in{}; do printf "\\${{p#*:}}" | dd of={} bs=1 seek=${{p%:*}} conv=notrunc status=none || exit; done))",
        steps, copy);
}

std::optional<std::string> spell(const MendCopy& mend)
{
    const std::string copy = shellPath(mend.copy);
    std::string line =
        fmt::format("cp {0} {1} && chmod u+w {1}", shellPath(mend.file), copy) + patchSteps(mend.patches, copy);
    if (mend.paddedBytes)
        line += fmt::format(" && truncate -s {} {}", *mend.paddedBytes, copy);
    // Without --increment, h5clear cuts the file at its stored end, and all that a writer added since is lost.
    if (mend.closes)
        line += " && h5clear -s --increment=0 " + copy;
    // An old-style group cannot hold an external link, so libhdf5 converts it, in one pass over the heap.
    // h5repack opens each link by name instead, which on such a group takes hours.
    if (mend.convertedGroup) {
        line += R"( && python3 -c 'import os, sys, h5py; f = h5py.File(sys.argv[1], "r+"); )"
                R"(g = f[os.fsencode(sys.argv[2])]; g["new style"] = h5py.ExternalLink("none", "/"); )"
                R"(del g["new style"]; f.close()' )" +
                copy + ' ' + shellQuoted(*mend.convertedGroup);
    }
    return line;
}

std::optional<std::string> spell(const Repack& repack)
{
    std::string line = repack.usesLatestFormat ? "h5repack --latest" : "h5repack";
    if (repack.chunks) {
        const auto& [dataset, shape] = *repack.chunks;
        // h5repack splits its list of objects at commas, and keeps each name in a short buffer.
        if (!dataset.path || dataset.path->find(',') != std::string::npos || dataset.path->size() > 250)
            return std::nullopt;
        line += " -l " + shellQuoted(*dataset.path +
                                     ":CHUNK=" + (shape.empty() ? "DIMS" : fmt::to_string(fmt::join(shape, "x"))));
    }
    // h5repack keeps a file's paging, and with it the padding of each page.
    if (repack.dropsPaging)
        line += " -S FSM_AGGR";
    if (repack.metadataBlockBytes)
        line += fmt::format(" --metadata_block_size={}", *repack.metadataBlockBytes);
    return fmt::format("{} {} {}", line, shellPath(repack.file), shellPath(repack.copy));
}

} // namespace

std::optional<std::string> shellLineOf(const Remedy& remedy)
{
    return std::visit([](const auto& action) { return spell(action); }, remedy);
}

} // namespace h5loupe::diagnosis
