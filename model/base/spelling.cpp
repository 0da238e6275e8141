#include "model/base/spelling.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>
#include <vector>

namespace h5loupe
{
namespace
{

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t substituted = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = std::exchange(row[at], std::min({substituted, row[at] + 1, row[at - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::optional<std::string> closestWord(std::string_view typed, std::span<const std::string> known)
{
    typed = typed.substr(0, 40);
    std::optional<std::string> closest;
    std::size_t least = typed.size() / 2 + 1;
    for (const std::string& word : known) {
        if (const std::size_t distance = editDistance(typed, word); distance < least) {
            least = distance;
            closest = word;
        }
    }
    return closest;
}

std::string unescaped(std::string_view typed)
{
    constexpr std::size_t escapeLength = 4;
    std::string bytes;
    while (!typed.empty()) {
        unsigned char byte = 0;
        const bool isEscape =
            typed.size() >= escapeLength && (typed.starts_with("\\x") || typed.starts_with("\\X")) &&
            std::from_chars(&typed[2], typed.data() + escapeLength, byte, 16).ptr == typed.data() + escapeLength;
        bytes += isEscape ? static_cast<char>(byte) : typed.front();
        typed.remove_prefix(isEscape ? escapeLength : 1);
    }
    return bytes;
}

} // namespace h5loupe
