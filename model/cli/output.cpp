#include "model/cli/output.h"

#include "model/base/text.h"
#include "model/system/standard_streams.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <system_error>

namespace h5loupe::cli
{
namespace
{

using Cells = std::vector<std::string>;

Cells printableCells(Cells cells)
{
    for (std::string& cell : cells)
        cell = printable(cell);
    return cells;
}

class Columns
{
public:
    explicit Columns(Cells headings) : m_headings(std::move(headings)), m_widths(m_headings.size())
    {
        for (std::string& heading : m_headings) {
            m_alignsRight.push_back(heading.starts_with('>'));
            if (m_alignsRight.back())
                heading.erase(0, 1);
        }
        widenFor(m_headings);
    }

    void widenFor(const Cells& row)
    {
        // One very long name must not pad every other row.
        constexpr std::size_t widestPadding = 60;
        for (std::size_t column = 0; column < row.size(); ++column)
            m_widths[column] = std::max(m_widths[column], std::min(row[column].size(), widestPadding));
    }

    void printHeadings() const { print(m_headings); }

    void print(const Cells& row) const
    {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (m_alignsRight[column])
                line += fmt::format("{:>{}}  ", row[column], m_widths[column]);
            else if (column + 1 < row.size())
                line += fmt::format("{:<{}}  ", row[column], m_widths[column]);
            else
                line += row[column];
        }
        line.erase(line.find_last_not_of(' ') + 1);
        fmt::print("{}\n", line);
    }

private:
    Cells m_headings;
    std::vector<std::size_t> m_widths;
    std::vector<bool> m_alignsRight;
};

} // namespace

Result<void> printChecked(const std::function<void()>& print)
{
    try {
        print();
    } catch (const std::system_error& error) {
        // That is how fmt::print reports a failed write.
        if (std::ferror(stdout) == 0)
            throw;
        return tl::unexpected(system::cannotWriteOutput(error.code().message()));
    }
    return system::flushStandardOutput();
}

void printNote(std::string_view sentence)
{
    std::fprintf(stderr, "h5loupe-cli: %s\n", printable(sentence).c_str());
}

void printJson(const Json& object)
{
    Json document{{"schema", 1}};
    document.update(object);
    fmt::print("{}\n", dumpJson(document));
}

void printJsonList(std::string_view key, std::size_t count, const std::function<Json(std::size_t)>& itemAt,
                   const Json* moreKeys)
{
    fmt::print(R"({{"schema":1,"{}":[)", key);
    for (std::size_t index = 0; index < count; ++index)
        fmt::print("{}{}", index == 0 ? "" : ",", dumpJson(itemAt(index)));
    fmt::print("]{}\n", moreKeys ? ',' + dumpJson(*moreKeys).substr(1) : "}");
}

Table::Table(Cells headings) : m_headings(std::move(headings)) {}

void Table::addRow(Cells cells)
{
    cells.resize(m_headings.size());
    m_rows.push_back(printableCells(std::move(cells)));
}

void Table::print() const
{
    Columns columns(m_headings);
    for (const Cells& row : m_rows)
        columns.widenFor(row);
    columns.printHeadings();
    for (const Cells& row : m_rows)
        columns.print(row);
}

void printLongTable(Cells headings, std::size_t count, const std::function<Cells(std::size_t)>& cellsAt,
                    const std::function<std::string(std::size_t)>& pathAt)
{
    Columns columns(std::move(headings));
    for (std::size_t index = 0; index < count; ++index)
        columns.widenFor(printableCells(cellsAt(index)));
    columns.printHeadings();
    for (std::size_t index = 0; index < count; ++index) {
        Cells row = cellsAt(index);
        row.push_back(pathAt(index));
        columns.print(printableCells(std::move(row)));
    }
}

ProgressLine::ProgressLine() : m_due(std::chrono::steady_clock::now() + std::chrono::milliseconds(300)) {}

ProgressLine::~ProgressLine()
{
    if (m_shown)
        std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(const std::string& text)
{
    const auto now = std::chrono::steady_clock::now();
    if (now < m_due || !system::standardErrorIsTerminal())
        return;
    m_due = now + std::chrono::milliseconds(100);
    m_shown = true;
    fmt::print(stderr, "\r\x1b[K{}", printable(text));
}

} // namespace h5loupe::cli
