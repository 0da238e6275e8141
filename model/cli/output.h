#pragma once

#include "model/base/json.h"

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace h5loupe::cli
{

/// Runs `print`, and flushes. Fails if any of the output did not arrive, as on a full disk or a closed terminal.
Result<void> printChecked(const std::function<void()>& print);

/// One line on standard error, under the program's name. The sentence is made printable.
void printNote(std::string_view sentence);

/// Prints the object on one line, with "schema": 1 first.
void printJson(const Json& object);

/// The same for an object with one list, which is never held in memory whole.
void printJsonList(std::string_view key, std::size_t count, const std::function<Json(std::size_t)>& itemAt,
                   const Json* moreKeys = nullptr);

/// Aligned columns. A heading that starts with '>' aligns its column to the right. Cells are made printable.
class Table
{
public:
    explicit Table(std::vector<std::string> headings);

    void addRow(std::vector<std::string> cells);
    void print() const;

private:
    std::vector<std::string> m_headings;
    std::vector<std::vector<std::string>> m_rows;
};

/// The same for a table that is never held in memory whole. Each row's `cellsAt` is asked for twice, and leaves out
/// the last column. That is `pathAt`, which may be long, and is asked for once.
void printLongTable(std::vector<std::string> headings, std::size_t count,
                    const std::function<std::vector<std::string>(std::size_t)>& cellsAt,
                    const std::function<std::string(std::size_t)>& pathAt);

/// A status line on standard error, shown only on a terminal and only once the work has taken a while.
class ProgressLine
{
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const std::string& text);

private:
    std::chrono::steady_clock::time_point m_due;
    bool m_shown = false;
};

} // namespace h5loupe::cli
