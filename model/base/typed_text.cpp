#include "model/base/typed_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe
{

std::string foldedText(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const std::size_t spaceLength = text.starts_with("\u00a0") ? 2 : text.starts_with("\u202f") ? 3 : 0;
        const char letter = spaceLength > 0 ? ' ' : text.front();
        result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        text.remove_prefix(std::max<std::size_t>(spaceLength, 1));
    }
    constexpr std::string_view blanks = " \t\r\n";
    result.erase(result.find_last_not_of(blanks) + 1);
    return result.erase(0, result.find_first_not_of(blanks));
}

std::string normalisedName(std::string_view text)
{
    std::string name = foldedText(text);
    std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return name;
}

std::string quotedInput(std::string_view text)
{
    constexpr std::size_t longestQuote = 60;
    return fmt::format("\"{}{}\"", printable(text.substr(0, longestQuote)), text.size() > longestQuote ? "…" : "");
}

} // namespace h5loupe
