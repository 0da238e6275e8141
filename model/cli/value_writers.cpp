#include "model/cli/value_writers.h"

#include "model/base/csv.h"
#include "model/base/text.h"
#include "model/cli/output.h"
#include "model/values/numbers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <utility>

namespace h5loupe::cli
{
namespace
{

constexpr std::size_t longestElementText = std::size_t{64} << 20;
constexpr values::TextStyle wholeElementStyle{
    .longest = longestElementText, .showsInnerZeros = true, .showsAllBytes = true};

/// Bytes have no way to mark a gap, so they end before the first.
class RawValueWriter final : public ValueWriter
{
public:
    bool write(const values::Values& piece) override
    {
        std::uint64_t known = piece.gaps.empty() ? piece.count() : 0;
        while (known < piece.count() && piece.isKnown(known))
            ++known;
        const std::size_t size = known * piece.elementBytes;
        return std::fwrite(piece.bytes.data(), 1, size, stdout) == size && known == piece.count();
    }
};

/// Turns each element into cells: one, or one for each member of a compound.
class CellWriter : public ValueWriter
{
public:
    bool write(const values::Values& piece) final
    {
        constexpr std::size_t longestHeldText = 1 << 16;
        for (std::uint64_t position = 0; position < piece.count(); ++position) {
            writeElement(piece, position);
            if (m_text.size() > longestHeldText)
                printHeldText();
        }
        printHeldText();
        return true;
    }

protected:
    struct Cell {
        const format::Datatype& type;
        /// Null if the element's bytes are unknown.
        const values::ElementDescription* description;
        const values::Gap* gap;
        std::uint64_t column;
    };

    CellWriter(const Subject& subject, const values::TextStyle& style, bool splitsCompounds)
        : m_subject(subject), m_style(style)
    {
        const format::Datatype& type = subject.dataset.type();
        if (splitsCompounds && type.typeClass == format::TypeClass::Compound)
            m_members = type.members;
        // One axis is a list, and the last of several runs along the row.
        const std::vector<std::uint64_t> shape = subject.selection.shape();
        m_elementsInRow = m_members.empty() && shape.size() > 1 ? shape.back() : 1;
    }

    virtual void writeCell(const Cell& cell) = 0;
    /// `firstPosition` is that of the row's first element.
    virtual void endRow(std::uint64_t firstPosition) = 0;

    void printHeldText()
    {
        fmt::print("{}", m_text);
        m_text.clear();
    }

    Subject m_subject;
    std::span<const format::TypeMember> m_members;
    std::uint64_t m_elementsInRow;
    std::string m_text;

private:
    void writeElement(const values::Values& piece, std::uint64_t position)
    {
        bool isCounted = false;
        const auto writePart = [&](const format::Datatype& type, std::uint64_t offset, std::uint64_t column) {
            if (!piece.isKnown(position))
                return writeCell({type, nullptr, piece.gapAt(position), column});
            const Bytes bytes = piece.at(position).subspan(std::min<std::uint64_t>(offset, piece.elementBytes));
            const values::ElementDescription description = describeElement(type, bytes, m_subject.targets, m_style);
            // A table shortens its cells on purpose.
            if ((description.loss || (description.isCut && m_style.showsAllBytes)) && !std::exchange(isCounted, true))
                m_subject.omissions.add(piece.selection.elementAt(position), description);
            writeCell({type, &description, piece.gapAt(position), column});
        };
        if (m_members.empty())
            writePart(m_subject.dataset.type(), 0, m_written % m_elementsInRow);
        for (std::size_t member = 0; member < m_members.size(); ++member)
            writePart(m_members[member].type, m_members[member].offset, member);
        if (++m_written % m_elementsInRow == 0)
            endRow(m_written - m_elementsInRow);
    }

    values::TextStyle m_style;
    std::uint64_t m_written = 0;
};

/// What stands where a value cannot be given. No program takes it for a number.
std::string_view gapMark(values::GapKind kind)
{
    return kind == values::GapKind::Bad ? "(bad)" : "(unreadable)";
}

class CsvValueWriter final : public CellWriter
{
public:
    explicit CsvValueWriter(const Subject& subject) : CellWriter(subject, wholeElementStyle, true)
    {
        for (const format::TypeMember& member : m_members)
            m_text += csvText(member.name) + (&member == &m_members.back() ? "\r\n" : ",");
    }

    void finish() override { printHeldText(); }

private:
    void writeCell(const Cell& cell) override
    {
        if (cell.column > 0)
            m_text += ',';
        if (!cell.description)
            m_text += gapMark(cell.gap->kind());
        else if (cell.description->loss || cell.description->isCut)
            m_text += gapMark(cell.description->loss ? values::GapKind::Bad : values::GapKind::Unreadable);
        else if (isAnyOf(cell.type.typeClass, format::TypeClass::Integer, format::TypeClass::Float))
            m_text += cell.description->text;
        else
            m_text += csvText(cell.description->text);
    }

    void endRow(std::uint64_t) override { m_text += "\r\n"; }
};

class JsonValueWriter final : public CellWriter
{
public:
    explicit JsonValueWriter(const Subject& subject) : CellWriter(subject, jsonStyle(), false)
    {
        const bool isNull = subject.dataset.object().dataspace->isNull;
        m_text =
            fmt::format(R"({{"schema":1,"type":{},"shape":{},"values":[)", dumpJson(toText(subject.dataset.type())),
                        isNull ? "null" : dumpJson(subject.selection.shape()));
    }

    void finish() override
    {
        const Omissions& omissions = m_subject.omissions;
        fmt::print(R"({}],"absent":{},"bad":{},"unreadable":{},"problems":{}}})"
                   "\n",
                   m_text, omissions.absent(), omissions.bad(), omissions.unreadable(), dumpJson(omissions.causes()));
    }

private:
    static values::TextStyle jsonStyle()
    {
        values::TextStyle style = wholeElementStyle;
        style.isJson = true;
        return style;
    }

    void writeCell(const Cell& cell) override
    {
        if (!std::exchange(m_isFirst, false))
            m_text += ',';
        const bool isWhole = cell.description && !cell.description->loss && !cell.description->isCut;
        m_text += isWhole ? std::string_view(cell.description->text) : "null";
    }

    void endRow(std::uint64_t) override {}

    bool m_isFirst = true;
};

/// A page at a time, as columns are as wide as their widest cell.
class TableValueWriter final : public CellWriter
{
public:
    explicit TableValueWriter(const Subject& subject) : CellWriter(subject, values::cellStyle, true)
    {
        constexpr std::uint64_t mostColumns = 100;
        const std::vector<values::Slice>& axes = subject.selection.axes;
        if (m_elementsInRow > mostColumns || m_elementsInRow == 0)
            m_elementsInRow = 1;
        const std::string side = values::isNumber(subject.dataset.type()) ? ">" : "";
        for (const format::TypeMember& member : m_members)
            m_headings.push_back((values::isNumber(member.type)  ? ">"
                                  : member.name.starts_with('>') ? " "
                                                                 : "") +
                                 printable(member.name));
        if (m_elementsInRow > 1) {
            m_columnAxis =
                axes.rend() - std::ranges::find(axes.rbegin(), axes.rend(), true, &values::Slice::keepsAxis) - 1;
            for (std::uint64_t column = 0; column < m_elementsInRow; ++column)
                m_headings.push_back(side + std::to_string(axes[*m_columnAxis].at(column)));
        } else if (m_members.empty()) {
            m_headings.push_back(side + "value");
        }
        m_page.emplace(m_headings);
    }

    void finish() override
    {
        if (m_rows == 0)
            fmt::print("No elements are selected.\n");
        else if (m_rows % rowsInPage != 0)
            m_page->print();
    }

private:
    static constexpr std::uint64_t rowsInPage = 1000;

    void writeCell(const Cell& cell) override
    {
        m_row.emplace_back(cell.description ? std::string_view(cell.description->text) : gapMark(cell.gap->kind()));
    }

    void endRow(std::uint64_t firstPosition) override
    {
        const Dimensions element = m_subject.selection.elementAt(firstPosition);
        std::vector<std::string> indexes(element.size());
        for (std::size_t axis = 0; axis < element.size(); ++axis)
            indexes[axis] = axis == m_columnAxis ? ":" : std::to_string(element[axis]);
        m_row.front() = fmt::format("[{}]", fmt::join(indexes, ", "));
        m_page->addRow(std::exchange(m_row, std::vector<std::string>(1)));
        if (++m_rows % rowsInPage == 0) {
            m_page->print();
            m_page.emplace(m_headings);
        }
    }

    std::vector<std::string> m_headings{"element"};
    std::optional<std::size_t> m_columnAxis;
    std::optional<Table> m_page;
    std::vector<std::string> m_row = std::vector<std::string>(1);
    std::uint64_t m_rows = 0;
};

} // namespace

void Omissions::add(const values::Gap& gap)
{
    if (gap.kind() == values::GapKind::Absent) {
        m_absent += gap.elements;
        return;
    }
    (gap.kind() == values::GapKind::Bad ? m_bad : m_unreadable) += gap.elements;
    addCause(toPhrase(gap).text());
}

void Omissions::add(const Dimensions& element, const values::ElementDescription& description)
{
    ++(description.loss ? m_bad : m_unreadable);
    const std::string subject = element.empty() ? "The element" : "The element at " + coordinatesText(element);
    addCause(description.loss ? fmt::format("{} leads nowhere: {}.", subject, description.loss->message)
                              : fmt::format("{} has more than {} of text.", subject, formatBytes(longestElementText)));
}

void Omissions::addCause(std::string sentence)
{
    constexpr std::size_t mostCauses = 20;
    if (m_causes.size() < mostCauses && std::ranges::find(m_causes, sentence) == m_causes.end())
        m_causes.push_back(std::move(sentence));
}

std::unique_ptr<ValueWriter> makeValueWriter(ValueForm form, const ValueWriter::Subject& subject)
{
    switch (form) {
    case ValueForm::Csv:
        return std::make_unique<CsvValueWriter>(subject);
    case ValueForm::Json:
        return std::make_unique<JsonValueWriter>(subject);
    case ValueForm::Raw:
        return std::make_unique<RawValueWriter>();
    case ValueForm::Table:
        break;
    }
    return std::make_unique<TableValueWriter>(subject);
}

} // namespace h5loupe::cli
