#include "model/output/output_file.h"

#include "model/format/core/signature.h"
#include "model/format/file/file_set.h"
#include "model/format/file/open_file.h"
#include "model/source/local_file.h"
#include "model/system/interrupt.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace h5loupe::output
{
namespace
{

/// A file that has lost its superblock is still somebody's data. Its root group comes next, and the byte behind each
/// signature here is one that no text has.
bool startsWithHdf5Structures(const source::Source& file)
{
    using namespace std::string_view_literals;
    std::vector<std::uint8_t> bytes(4096);
    const std::string_view start = format::asText(format::Bytes(bytes).first(file.readAt(0, bytes).got));
    return std::ranges::any_of(std::array{"OHDR\x02"sv, "TREE\0"sv, "HEAP\0"sv, "SNOD\x01"sv},
                               [&](std::string_view mark) { return start.find(mark) != std::string_view::npos; });
}

bool holdsHdf5(const std::shared_ptr<const source::Source>& file)
{
    return format::findSuperblock(*file).offset || startsWithHdf5Structures(*file) || format::openFile(file) ||
           format::describeLaterMember(file->path());
}

} // namespace

OutputFile::OutputFile(std::filesystem::path path, std::vector<std::filesystem::path> inputs, Kind kind)
    : m_path(std::move(path)), m_inputs(std::move(inputs)), m_kind(kind)
{
}

Result<Occupant> OutputFile::inspect() const
{
    const auto refuse = [this](std::string_view why) { return tl::unexpected(system::cannotSave(m_path, why)); };
    const auto ifSavable = [this](Occupant occupant) {
        return system::checkSavable(m_path).map([&] { return occupant; });
    };
    const std::optional<system::FileStamp> stamp = system::stampOf(m_path);
    if (!stamp)
        return ifSavable(Occupant::Nothing);
    if (stamp == m_savedStamp)
        return Occupant::OwnKind;
    const auto file = source::openLocalFile(m_path);
    if (!file)
        return refuse("what is there now is not a readable file");
    if (holdsHdf5(*file))
        return refuse("it is an HDF5 file, and h5loupe never overwrites one");
    std::error_code ignored;
    const auto isThisFile = [&](const auto& input) { return std::filesystem::equivalent(input, m_path, ignored); };
    if (std::ranges::any_of(m_inputs, isThisFile))
        return refuse("it is being read, and h5loupe never overwrites its input");
    if (stamp->size == 0)
        return ifSavable(Occupant::Nothing);
    return ifSavable(m_kind.isKindOf != nullptr && m_kind.isKindOf(m_path) ? Occupant::OwnKind : Occupant::Other);
}

Result<void> OutputFile::check() const
{
    return inspect().and_then([this](Occupant occupant) -> Result<void> {
        if (occupant != Occupant::Other || m_mayReplaceOther)
            return {};
        const std::string what = m_kind.name.empty() ? "empty" : std::string(m_kind.name);
        return tl::unexpected(system::cannotSave(m_path, fmt::format("it exists, and is not {}", what)));
    });
}

Result<void> OutputFile::save(std::string_view content)
{
    const system::HeldInterrupts held;
    return startDraft().and_then(
        [&](const system::DraftFile& draft) { return draft.append(content).and_then([&] { return publish(draft); }); });
}

Result<system::DraftFile> OutputFile::startDraft() const
{
    return check().and_then([this] { return system::DraftFile::create(m_path); });
}

Result<void> OutputFile::publish(const system::DraftFile& draft)
{
    return check().and_then([&] { return draft.publish(system::IfPresent::Replace); }).map([this] {
        m_savedStamp = system::stampOf(m_path);
    });
}

} // namespace h5loupe::output
