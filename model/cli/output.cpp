#include "model/cli/output.h"

#include "model/base/text.h"
#include "model/system/process.h"
#include "model/system/standard_streams.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <system_error>

namespace h5loupe::cli
{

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

void printJson(const Json& object)
{
    Json document{{"schema", 1}};
    document.update(object);
    fmt::print("{}\n", dumpJson(document));
}

void printJsonList(std::string_view key, std::size_t count, const std::function<Json(std::size_t)>& itemAt)
{
    fmt::print(R"({{"schema":1,"{}":[)", key);
    for (std::size_t index = 0; index < count; ++index)
        fmt::print("{}{}", index == 0 ? "" : ",", dumpJson(itemAt(index)));
    fmt::print("]}}\n");
}

Table::Table(std::vector<std::string> headings)
{
    for (std::string& heading : headings) {
        m_alignsRight.push_back(heading.starts_with('>'));
        if (m_alignsRight.back())
            heading.erase(0, 1);
    }
    m_rows.push_back(std::move(headings));
}

void Table::addRow(std::vector<std::string> cells)
{
    for (std::string& cell : cells)
        cell = printable(cell);
    cells.resize(m_alignsRight.size());
    m_rows.push_back(std::move(cells));
}

void Table::print() const
{
    // One very long name must not pad every other row.
    constexpr std::size_t widestPadding = 60;
    std::vector<std::size_t> widths(m_alignsRight.size());
    for (const auto& row : m_rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], std::min(row[column].size(), widestPadding));
    }
    for (const auto& row : m_rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += m_alignsRight[column] ? fmt::format("{:>{}}  ", row[column], widths[column])
                                          : fmt::format("{:<{}}  ", row[column], widths[column]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        fmt::print("{}\n", line);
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
