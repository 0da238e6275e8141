#include "model/base/typed_number.h"

#include "model/base/typed_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

namespace h5loupe
{
namespace
{

constexpr std::string_view decimalDigits = "0123456789";

template <typename Number, typename... Base>
std::optional<Number> wholeTextAs(std::string_view text, Base... base)
{
    Number number{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && stop == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// The digits of "1,048,576", whichever mark sets the thousands apart; nothing if the text is not of that form.
std::optional<std::string> ungrouped(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(decimalDigits);
    if (first == 0 || first > 3 || text.front() == '0' || (text.size() - first) % 4 != 0 ||
        std::string_view(",._' ").find(text[first]) == std::string_view::npos)
        return std::nullopt;
    std::string digits(text.substr(0, first));
    for (std::size_t mark = first; mark < text.size(); mark += 4) {
        const std::string_view group = text.substr(mark + 1, 3);
        if (text[mark] != text[first] || group.find_first_not_of(decimalDigits) != std::string_view::npos)
            return std::nullopt;
        digits += group;
    }
    return digits;
}

enum class Fractions { Expected, Impossible };

/// The number in the form that from_chars reads. Fails where a mark could be a decimal or a thousands mark.
Result<std::string> plainNumber(std::string_view typed, Fractions fractions)
{
    std::string text = foldedText(typed);
    if (text.starts_with('+'))
        text.erase(0, 1);
    if (const auto digits = ungrouped(text)) {
        const bool hasOneMark = digits->size() + 1 == text.size();
        const char mark = text[text.size() - 4];
        if (hasOneMark && mark == '.' && fractions == Fractions::Expected)
            return text;
        if (hasOneMark && (mark == '.' || (mark == ',' && fractions == Fractions::Expected)))
            return fail(fmt::format("{} is ambiguous: write {} or {}", quotedInput(text), *digits,
                                    *wholeTextAs<double>(*digits) / 1000));
        return *digits;
    }
    std::ranges::replace(text, ',', '.');
    return text;
}

/// The power of two that a unit stands for.
std::optional<int> unitShift(std::string_view unit)
{
    if (unit.empty() || unit == "b" || unit == "byte" || unit == "bytes")
        return 0;
    const std::size_t prefix = std::string_view("kmgt").find(unit.front());
    unit.remove_prefix(1);
    if (prefix == std::string_view::npos || !(unit.empty() || unit == "b" || unit == "i" || unit == "ib"))
        return std::nullopt;
    return 10 * static_cast<int>(prefix + 1);
}

} // namespace

Result<int> parseInteger(std::string_view typed)
{
    const auto text = plainNumber(typed, Fractions::Impossible);
    if (!text)
        return tl::unexpected(text.error());
    const auto number = wholeTextAs<double>(*text);
    if (!number || *number != std::floor(*number))
        return fail(quotedInput(typed) + " is not a whole number");
    if (std::abs(*number) > std::numeric_limits<int>::max())
        return fail(quotedInput(typed) + " is too large");
    return static_cast<int>(*number);
}

Result<double> parseReal(std::string_view typed)
{
    std::string number = foldedText(typed);
    const bool isPercentage = number.ends_with('%');
    if (isPercentage)
        number.pop_back();
    const auto text = plainNumber(number, Fractions::Expected);
    if (!text)
        return tl::unexpected(text.error());
    // Dividing by 100 would round twice, and turn 99.9% into 0.9990000000000001.
    if (const auto value = wholeTextAs<double>(isPercentage ? *text + "e-2" : *text))
        return *value;
    return fail(quotedInput(typed) + " is not a number");
}

Result<std::uint64_t> parseSize(std::string_view text)
{
    const auto refuse = [&](std::string_view why) { return fail(fmt::format("{} {}", quotedInput(text), why)); };
    constexpr std::string_view notASize = "is not a size such as 64 MiB, 512K or 1048576";
    if (text.size() > longestTypedNumber)
        return refuse(notASize);
    const std::string typed = foldedText(text);
    if (typed.starts_with("0x")) {
        const auto bytes = wholeTextAs<std::uint64_t>(std::string_view(typed).substr(2), 16);
        return bytes ? Result<std::uint64_t>(*bytes) : refuse(notASize);
    }

    const std::size_t unitStart = typed.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
    const auto shift = unitShift(std::string_view(typed).substr(unitStart));
    if (!shift)
        return refuse(unitStart == 0 ? notASize : "has an unknown unit; use B, KiB, MiB or GiB");
    const auto number =
        plainNumber(typed.substr(0, unitStart), *shift > 0 ? Fractions::Expected : Fractions::Impossible);
    if (!number)
        return tl::unexpected(number.error());

    // A double would round the largest sizes.
    const auto whole = wholeTextAs<std::uint64_t>(*number);
    if (whole && (*whole << *shift) >> *shift == *whole)
        return *whole << *shift;
    const auto real = wholeTextAs<double>(*number);
    if (!real || !std::isfinite(*real))
        return refuse(notASize);
    if (*real < 0)
        return refuse("is negative");
    if (*shift == 0 && *real != std::floor(*real))
        return refuse("is not a whole number of bytes; add a unit, such as MiB");
    const double bytes = std::round(std::ldexp(*real, *shift));
    if (bytes >= 0x1p64)
        return refuse("is too large");
    return static_cast<std::uint64_t>(bytes);
}

std::string exactSize(std::uint64_t bytes)
{
    constexpr std::array<std::pair<int, std::string_view>, 3> units{{{30, "GiB"}, {20, "MiB"}, {10, "KiB"}}};
    constexpr std::array quarters{"", ".25", ".5", ".75"};
    for (const auto& [shift, unit] : units) {
        const std::uint64_t quarter = std::uint64_t{1} << (shift - 2);
        // A fraction is read back as a double, which is exact only this far.
        if (bytes >= 4 * quarter && bytes % quarter == 0 && bytes / quarter < (std::uint64_t{1} << 53))
            return fmt::format("{}{} {}", bytes >> shift, quarters[bytes / quarter % 4], unit);
    }
    return fmt::format("{} B", bytes);
}

} // namespace h5loupe
