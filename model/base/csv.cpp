#include "model/base/csv.h"

#include "model/base/text.h"

namespace h5loupe
{

std::string csvText(std::string_view text)
{
    // A spreadsheet would run a cell that starts like a formula.
    std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char letter : printable(text))
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

} // namespace h5loupe
