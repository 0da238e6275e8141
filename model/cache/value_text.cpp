#include "model/cache/value_text.h"

#include "model/base/typed_number.h"
#include "model/base/typed_text.h"

#include <fmt/format.h>

namespace h5loupe::cache
{
namespace
{

Result<Value> parseFlag(std::string_view typed)
{
    const std::string text = foldedText(typed);
    if (text == "true" || text == "1" || text == "yes" || text == "on")
        return true;
    if (text == "false" || text == "0" || text == "no" || text == "off")
        return false;
    return fail(quotedInput(typed) + " is neither true nor false");
}

Result<Value> parseMode(const Field& field, std::string_view typed)
{
    const std::string name = normalisedName(typed);
    std::string known;
    for (int number = 0; const Choice& choice : field.choices) {
        if (name == choice.name || name == normalisedName(choice.cName))
            return number;
        known += fmt::format("{}{}", number++ == 0 ? "" : ", ", choice.name);
    }
    if (const auto number = parseInteger(typed))
        return *number;
    return fail(fmt::format("{} is not one of {}", quotedInput(typed), known));
}

} // namespace

Result<Value> parseValue(const Field& field, std::string_view text)
{
    if (field.kind() == Kind::Text)
        return std::string(text);
    if (text.size() > longestTypedNumber)
        return fail(quotedInput(text) + " is too long");
    if (foldedText(text).empty())
        return field.isOptional() ? Result<Value>(Unset()) : fail("a value is missing");
    const auto asValue = [](auto number) { return Value(number); };
    switch (field.kind()) {
    case Kind::Flag:
        return parseFlag(text);
    case Kind::Integer:
        return parseInteger(text).map(asValue);
    case Kind::Mode:
        return parseMode(field, text);
    case Kind::Real:
        return parseReal(text).map(asValue);
    default:
        return parseSize(text).map(asValue);
    }
}

std::string valueText(const Field& field, const Value& value)
{
    if (std::holds_alternative<Unset>(value))
        return {};
    switch (field.kind()) {
    case Kind::Flag:
        return std::get<bool>(value) ? "true" : "false";
    case Kind::Mode:
        if (const auto number = static_cast<std::size_t>(std::get<int>(value)); number < field.choices.size())
            return std::string(field.choices[number].name);
        [[fallthrough]];
    case Kind::Integer:
        return std::to_string(std::get<int>(value));
    case Kind::Size:
        return exactSize(std::get<std::uint64_t>(value));
    case Kind::Real:
        return fmt::format("{}", std::get<double>(value));
    default:
        return std::get<std::string>(value);
    }
}

} // namespace h5loupe::cache
