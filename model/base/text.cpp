#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace h5loupe
{
namespace
{

/// The length of the harmless character that starts the text, or 0 if its first byte needs escaping.
std::size_t harmlessLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80)
        return lead >= 0x20 && lead != 0x7f ? 1 : 0;
    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < length)
        return 0;
    char32_t code = lead & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80)
            return 0;
        code = code << 6 | static_cast<char32_t>(next & 0x3f);
    }
    constexpr std::array<char32_t, 3> lowest{0xa0, 0x800, 0x10000};
    const bool encodable = code >= lowest[length - 2] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    const bool reordersText = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return encodable && !reordersText ? length : 0;
}

std::string replaced(std::string_view text, char from, std::string_view to)
{
    std::string result;
    for (const char& character : text)
        result += character == from ? to : std::string_view(&character, 1);
    return result;
}

} // namespace

std::string formatBytes(std::uint64_t bytes)
{
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto value = static_cast<double>(bytes);
    std::size_t unit = 0;
    // From here on it would be rounded to 1024.
    for (; value >= 1023.5; ++unit)
        value /= 1024;
    std::string number = fmt::format("{:.{}f}", value, value < 100 ? 1 : 0);
    if (number.ends_with(".0"))
        number.resize(number.size() - 2);
    return number + ' ' + units[unit];
}

std::string formatExcess(std::uint64_t bytes, std::uint64_t limit)
{
    if (formatBytes(bytes) == formatBytes(limit))
        return fmt::format("{}, and the limit is {}", countOf(bytes, "byte"), formatCount(limit));
    return fmt::format("{}, and the limit is {}", formatBytes(bytes), formatBytes(limit));
}

std::string formatCount(std::uint64_t count)
{
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, ",");
    return digits;
}

std::string countOf(std::uint64_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    std::size_t copied = 0;
    for (std::size_t position = 0; position < text.size();) {
        if (const std::size_t length = harmlessLength(text.substr(position)); length > 0) {
            position += length;
            continue;
        }
        result += text.substr(copied, position - copied);
        result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[position]));
        copied = ++position;
    }
    result += text.substr(copied);
    return result;
}

std::string shellQuoted(std::string_view text)
{
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:=,@";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    if (printable(text) == text)
        return '\'' + replaced(text, '\'', "'\\''") + '\'';
    return "$'" + printable(replaced(replaced(text, '\\', "\\\\"), '\'', "\\'")) + '\'';
}

} // namespace h5loupe
