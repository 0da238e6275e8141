#include "model/format/file/file_set.h"

#include "model/base/text.h"
#include "model/format/core/signature.h"
#include "model/format/file/open_file.h"
#include "model/source/local_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe::format
{
namespace
{

bool hasSuperblock(const std::filesystem::path& path)
{
    const auto file = source::openLocalFile(path);
    return file && findSuperblock(**file).offset;
}

/// The paths that result when one number in the name is replaced, with and without its leading zeros.
std::vector<std::filesystem::path> renumbered(const std::filesystem::path& path, char digit)
{
    constexpr auto digits = "0123456789";
    const std::string name = path.filename().string();
    std::vector<std::filesystem::path> paths;
    for (std::size_t start = name.find_first_of(digits); start != std::string::npos;) {
        const std::size_t end = std::min(name.find_first_not_of(digits, start), name.size());
        for (const std::size_t zeros : {end - start - 1, std::size_t{0}})
            paths.push_back(path.parent_path() /
                            (name.substr(0, start) + std::string(zeros, '0') + digit + name.substr(end)));
        start = name.find_first_of(digits, end);
    }
    return paths;
}

/// Before 1.8 a family stored no driver, so only a second member of the very size tells it from a truncated file.
bool hasSecondMember(const File& file)
{
    if (file.superblock().storedEnd <= file.end())
        return false;
    const std::uint64_t size = std::min(file.fileBytes(), file.superblock().storedEnd.value - file.end().value);
    return std::ranges::any_of(renumbered(file.path(), '1'), [&](const std::filesystem::path& path) {
        const auto member = source::openLocalFile(path);
        return member && (*member)->size() == size && !findSuperblock(**member).offset &&
               std::ranges::count(renumbered(path, '0'), file.path()) > 0;
    });
}

} // namespace

std::optional<SetKind> setStartedBy(const File& file, std::string_view driver)
{
    if (driver == "NCSAmult")
        return SetKind::Split;
    if (driver == "NCSAfami" || hasSecondMember(file))
        return SetKind::Family;
    return std::nullopt;
}

std::optional<std::string> describeLaterMember(const std::filesystem::path& path)
{
    using namespace std::string_view_literals;
    const std::string name = path.filename().string();
    for (const auto& [raw, metadata] : {std::pair{"-r.h5"sv, "-m.h5"}, {"-r.h5", "-s.h5"}, {".raw", ".meta"}}) {
        const std::string first = name.substr(0, name.size() - std::min(name.size(), raw.size())) + metadata;
        if (name.ends_with(raw) && hasSuperblock(path.parent_path() / first))
            return fmt::format("it holds the raw data of a split set, whose metadata is in {}", printable(first));
    }
    for (const std::filesystem::path& first : renumbered(path, '0')) {
        if (!hasSuperblock(first))
            continue;
        if (const auto file = openFile(first); file && (*file)->partOfSet())
            return "it is a later member of a family, which starts with " + printable(first.filename().string());
    }
    return std::nullopt;
}

} // namespace h5loupe::format
