#include "model/items/set_tables.h"

#include "model/base/csv.h"
#include "model/session/display.h"

#include <fmt/format.h>

namespace h5loupe::items
{
namespace
{

Cell fileStateCell(const session::CheckedFile& file)
{
    using enum batch::FileState;
    Cell cell{session::toQt(describeState(file.state, file.wereValuesRead))};
    if (file.state == Damaged || file.state == Unreadable) {
        cell.emphasis = Emphasis::Faulty;
        cell.icon = Icon::Error;
    } else if (file.state == Warning) {
        cell.icon = Icon::Warning;
    } else if (file.state == Present) {
        cell.emphasis = Emphasis::Muted;
    }
    return cell;
}

} // namespace

Table verdictTable(session::CheckedFiles files, const std::filesystem::path& folder)
{
    const auto rows = session::shareLarge(std::move(files));
    const auto at = [rows](std::size_t item) -> const session::CheckedFile& { return *(*rows)[item]; };
    const auto name = [at, start = (folder / "").string()](std::size_t item) {
        const std::string_view path = at(item).file.native();
        return Cell{cellName(path.substr(path.starts_with(start) ? start.size() : 0))};
    };
    const auto countOf = [at](const QString& title, std::uint64_t session::CheckedFile::* member) {
        const auto count = [at, member](std::size_t item) { return at(item).*member; };
        return Table::Column{title,
                             [count](std::size_t item) { return count(item) > 0 ? countCell(count(item)) : Cell(); },
                             count, true};
    };
    return {
        .size = rows->size(),
        .columns = {{Cell::tr("Verdict"), [at](std::size_t item) { return fileStateCell(at(item)); },
                     [at](std::size_t item) -> std::uint64_t {
                         return std::ranges::find(batch::statesWorstFirst, at(item).state) -
                                batch::statesWorstFirst.begin();
                     }},
                    {Cell::tr("File"), name},
                    {Cell::tr("Size"),
                     [at](std::size_t item) { return at(item).bytes ? bytesCell(*at(item).bytes) : Cell(); },
                     [at](std::size_t item) { return at(item).bytes.value_or(0); }, true},
                    countOf(Cell::tr("Errors"), &session::CheckedFile::errors),
                    countOf(Cell::tr("Warnings"), &session::CheckedFile::warnings),
                    countOf(Cell::tr("Advice"), &session::CheckedFile::advice),
                    {Cell::tr("Note"),
                     [at](std::size_t item) {
                         return Cell{.text = session::toQt(at(item).headline), .toolTip = session::toQt(at(item).note)};
                     }}},
    };
}

std::string verdictsAsCsv(const session::CheckedFiles& files)
{
    std::string csv = "file,state,checked,bytes,errors,warnings,advice,note\r\n";
    for (const auto& file : files) {
        const bool wasChecked = file->state != batch::FileState::Unreadable && file->state != batch::FileState::Present;
        csv += fmt::format("{},{},{},{},{},{},{},{}\r\n", csvText(file->file.native()), nameOf(file->state),
                           !wasChecked            ? "nothing"
                           : file->wereValuesRead ? "structure and values"
                                                  : "structure",
                           file->bytes ? std::to_string(*file->bytes) : "", file->errors, file->warnings, file->advice,
                           csvText(file->note));
    }
    return csv;
}

Table sourceTable(const std::shared_ptr<const std::vector<sets::Source>>& sources)
{
    const auto at = [sources](std::size_t item) -> const sets::Source& { return (*sources)[item]; };
    const auto condition = [at](std::size_t item) {
        const sets::Source& source = at(item);
        if (source.state == sets::SourceState::Found)
            return Cell{.text = Cell::tr("found"), .toolTip = session::nameText(source.place.native())};
        const QString words = session::toQt(describeState(source));
        return Cell{.text = words,
                    .emphasis = source.isInTrouble() ? Emphasis::Faulty : Emphasis::Muted,
                    .icon = source.isInTrouble() ? Icon::Warning : Icon::None,
                    .toolTip = words};
    };
    return {
        .size = sources != nullptr ? sources->size() : 0,
        .columns = {countColumn(Cell::tr("No."), [](std::size_t item) { return item; }),
                    {Cell::tr("Fills"), [at](std::size_t item) { return Cell{session::toQt(at(item).fills)}; }},
                    {Cell::tr("From file"),
                     [at](std::size_t item) {
                         return Cell{at(item).file == "." ? Cell::tr("(this file)") : cellName(at(item).file)};
                     }},
                    {Cell::tr("Dataset"), [at](std::size_t item) { return Cell{cellName(at(item).object)}; }},
                    {Cell::tr("Takes"), [at](std::size_t item) { return Cell{session::toQt(at(item).takes)}; }},
                    {Cell::tr("State"), condition}},
    };
}

} // namespace h5loupe::items
