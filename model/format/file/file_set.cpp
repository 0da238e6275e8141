#include "model/format/file/file_set.h"

#include "model/base/text.h"
#include "model/format/core/signature.h"
#include "model/format/file/open_file.h"
#include "model/source/local_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace h5loupe::format
{
namespace
{

using source::MemberSet;

std::optional<std::uint64_t> regularFileSize(const std::filesystem::path& path)
{
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);
    return error ? std::nullopt : std::optional(size);
}

bool hasSuperblock(const std::filesystem::path& path)
{
    if (!regularFileSize(path))
        return false;
    const auto file = source::openLocalFile(path);
    return file && findSuperblock(**file).offset;
}

bool hasLaterMember(std::span<const MemberSet::Member> members)
{
    return std::ranges::any_of(members.subspan(1), [](const auto& member) { return member.bytes.has_value(); });
}

/// A file's name, cut at one of the numbers in it.
struct NumberedName {
    std::filesystem::path folder;
    std::string before;
    std::string digits;
    std::string after;

    std::filesystem::path with(std::uint64_t number, std::size_t width) const
    {
        return folder / fmt::format("{}{:0{}}{}", before, number, width, after);
    }
};

/// The last number comes first.
std::vector<NumberedName> numbersInName(const std::filesystem::path& path)
{
    constexpr auto digits = "0123456789";
    const std::string name = path.filename().string();
    std::vector<NumberedName> numbers;
    for (std::size_t start = name.find_first_of(digits); start != std::string::npos;) {
        const std::size_t end = std::min(name.find_first_not_of(digits, start), name.size());
        numbers.insert(numbers.begin(),
                       {path.parent_path(), name.substr(0, start), name.substr(start, end - start), name.substr(end)});
        start = name.find_first_of(digits, end);
    }
    return numbers;
}

/// Members may follow the stored end: libhdf5 leaves empty ones, and a writer that has not closed the file full ones.
MemberSet listFamily(const NumberedName& name, std::uint64_t size, std::uint64_t needed)
{
    MemberSet set{SetKind::Family};
    for (std::uint64_t start = 0; set.members.size() < MemberSet::mostMembers; start += size) {
        std::filesystem::path path = name.with(set.members.size(), name.digits.size());
        const auto bytes = regularFileSize(path);
        if (start >= needed && start > 0 && (!bytes || (*bytes > 0 && set.members.back().bytes != size)))
            break;
        set.members.push_back({std::move(path), start, std::min(size, needed - std::min(needed, start)),
                               bytes ? std::optional(std::min(*bytes, size)) : std::nullopt});
    }
    return set;
}

std::optional<MemberSet> findFamily(const File& file, const Driver& driver)
{
    const std::uint64_t needed = cappedSum(file.superblock().storedEnd.value, file.userBlockBytes());
    const bool isNamed = !driver.name.empty();
    const bool isAllThere = needed <= file.fileBytes();
    const std::uint64_t size = isNamed ? littleEndian(asBytes(driver.information)) : file.fileBytes();
    const bool canBeCounted = size >= file.fileBytes() && size < allOnes / 2 / MemberSet::mostMembers &&
                              divideUp(needed, size) <= MemberSet::mostMembers;
    if (isAllThere && !isNamed)
        return std::nullopt;
    for (const NumberedName& name : numbersInName(file.path())) {
        if (!canBeCounted || name.digits.find_first_not_of('0') != std::string::npos)
            continue;
        // Before 1.8 a family stored no driver, so only a second member of the very size tells it from a cut file.
        const std::filesystem::path second = name.with(1, name.digits.size());
        if ((!isNamed && regularFileSize(second) != std::min(size, needed - size)) || hasSuperblock(second))
            continue;
        if (MemberSet set = listFamily(name, size, needed); hasLaterMember(set.members))
            return set;
    }
    if (!isAllThere)
        return std::nullopt;
    MemberSet alone{SetKind::Family};
    alone.members.push_back({file.path(), 0, needed, file.fileBytes()});
    return alone;
}

/// Specification II.B: which member holds each of six kinds of data; each member's start and end; and their names,
/// such as "%s-r.h5". The paths returned are only what follows the "%s".
std::vector<MemberSet::Member> decodeSplitMembers(std::string_view information)
{
    constexpr std::size_t kinds = 6;
    constexpr std::size_t mapBytes = 8;
    constexpr std::size_t placeBytes = 16;
    std::set<std::size_t> holders;
    for (std::size_t kind = 0; kind < std::min(kinds, information.size()); ++kind)
        holders.insert(information[kind] == 0 ? kind + 1 : asBytes(information)[kind]);
    std::vector<MemberSet::Member> members;
    std::uint64_t nameAt = mapBytes + holders.size() * placeBytes;
    while (members.size() < holders.size() && nameAt < information.size()) {
        const Bytes place = asBytes(information).subspan(mapBytes + members.size() * placeBytes, placeBytes);
        const std::uint64_t start = littleEndian(place.first(8));
        const std::uint64_t end = littleEndian(place.last(8));
        const std::string_view name = textUpToZero(asBytes(information).subspan(nameAt));
        // A name must not lead out of the folder.
        if (!name.starts_with("%s") || name.find('/') != std::string_view::npos)
            return {};
        // Some versions count the end from the member's start, and others from 0.
        members.push_back({name.substr(2), start, end >= start ? end - start : end});
        nameAt += roundUpToEight(name.size() + 1);
    }
    return members.size() == holders.size() ? members : std::vector<MemberSet::Member>();
}

std::optional<MemberSet> findSplitSet(const File& file, const Driver& driver)
{
    std::vector<MemberSet::Member> members = decodeSplitMembers(driver.information);
    std::ranges::sort(members, {}, &MemberSet::Member::start);
    const std::string& first = file.path().native();
    if (members.empty() || members.front().start != 0 || !first.ends_with(members.front().path.native()))
        return std::nullopt;
    const std::string stem = first.substr(0, first.size() - members.front().path.native().size());
    std::erase_if(members, [](const auto& member) { return member.start > 0 && member.neededBytes == 0; });
    for (std::size_t index = 0; index < members.size(); ++index) {
        MemberSet::Member& member = members[index];
        member.path = stem + member.path.native();
        member.bytes = regularFileSize(member.path);
        const std::uint64_t room = (index + 1 < members.size() ? members[index + 1].start : allOnes) - member.start;
        if (std::max(member.neededBytes, member.bytes.value_or(0)) >= room)
            return std::nullopt;
    }
    if (members.size() > 1 && !hasLaterMember(members))
        return std::nullopt;
    return MemberSet{SetKind::Split, std::move(members)};
}

bool startsSetWith(const std::filesystem::path& first, const std::filesystem::path& member)
{
    if (!hasSuperblock(first))
        return false;
    const auto file = openFile(first);
    const MemberSet* set = file ? (*file)->source()->set() : nullptr;
    return set && std::ranges::count(set->members, member, &MemberSet::Member::path) > 0;
}

} // namespace

std::optional<SetKind> setNamedBy(const Driver& driver)
{
    if (driver.name == "NCSAmult")
        return SetKind::Split;
    return driver.name == "NCSAfami" ? std::optional(SetKind::Family) : std::nullopt;
}

std::optional<MemberSet> findMembers(const File& file, const Driver& driver)
{
    if (file.isRemote() || (!driver.name.empty() && !setNamedBy(driver)))
        return std::nullopt;
    return setNamedBy(driver) == SetKind::Split ? findSplitSet(file, driver) : findFamily(file, driver);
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
    // The multi driver ends its names in a letter for each kind of data.
    if (constexpr std::size_t ending = "-s.h5"sv.size(); name.size() > ending && name.ends_with(".h5")) {
        const std::string first = name.substr(0, name.size() - ending) + "-s.h5";
        if (first != name && startsSetWith(path.parent_path() / first, path))
            return "it is a later member of a split set, which starts with " + printable(first);
    }
    for (const NumberedName& numbered : numbersInName(path)) {
        for (const std::size_t width : {numbered.digits.size(), std::size_t{1}}) {
            if (const std::filesystem::path first = numbered.with(0, width);
                first != path && startsSetWith(first, path))
                return "it is a later member of a family, which starts with " + printable(first.filename().string());
        }
    }
    return std::nullopt;
}

} // namespace h5loupe::format
