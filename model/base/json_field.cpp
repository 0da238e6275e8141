#include "model/base/json_field.h"

#include "model/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace h5loupe
{

bool JsonField::isSameKey(std::string_view left, std::string_view right)
{
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(left, right, {}, lower, lower);
}

JsonField JsonField::operator[](std::string_view key) const
{
    static const Json missing;
    if (!m_value->is_object())
        refuse("an object");
    const std::string name = (m_name.empty() ? "" : m_name + '.') + printable(key);
    const Json* found = &missing;
    for (const auto& [candidate, value] : m_value->get_ref<const Json::object_t&>()) {
        if (isSameKey(candidate, key) && std::exchange(found, &value) != &missing)
            throw std::invalid_argument(name + " is given twice");
    }
    return JsonField(*found, name);
}

std::vector<std::string> JsonField::keys() const
{
    if (!m_value->is_object())
        refuse("an object");
    std::vector<std::string> names;
    for (const auto& [key, value] : m_value->get_ref<const Json::object_t&>())
        names.push_back(key);
    return names;
}

std::vector<JsonField> JsonField::items(std::uint64_t most) const
{
    if (!m_value->is_array() || m_value->size() > most)
        refuse(m_value->is_array() ? "a list of at most " + formatCount(most) : "a list");
    std::vector<JsonField> fields;
    for (const Json& item : *m_value)
        fields.emplace_back(item, fmt::format("{}[{}]", m_name, fields.size()));
    return fields;
}

bool JsonField::isNull() const
{
    return m_value->is_null();
}

bool JsonField::isList() const
{
    return m_value->is_array();
}

bool JsonField::isText() const
{
    return m_value->is_string();
}

bool JsonField::flag() const
{
    if (!m_value->is_boolean())
        refuse("true or false");
    return m_value->get<bool>();
}

std::uint64_t JsonField::count(std::uint64_t least, std::uint64_t most) const
{
    // Some languages write every number with a fraction.
    const double real = m_value->is_number() ? m_value->get<double>() : -1;
    const bool isWhole = m_value->is_number_unsigned() || (real >= 0 && real < 0x1p53 && real == std::floor(real));
    if (!isWhole || m_value->get<std::uint64_t>() < least || m_value->get<std::uint64_t>() > most)
        refuse(most == unlimited ? fmt::format("a whole number, {} or more", least)
                                 : fmt::format("a whole number from {} to {}", least, most));
    return m_value->get<std::uint64_t>();
}

std::vector<std::uint64_t> JsonField::counts(std::uint64_t mostItems) const
{
    return list([](const JsonField& item) { return item.count(); }, mostItems);
}

int JsonField::integer() const
{
    using Limits = std::numeric_limits<int>;
    if (!m_value->is_number_integer() || number() < Limits::min() || number() > Limits::max())
        refuse("a whole number of 32 bits");
    return m_value->get<int>();
}

double JsonField::number() const
{
    if (!m_value->is_number())
        refuse("a number");
    return m_value->get<double>();
}

std::chrono::duration<double> JsonField::seconds() const
{
    if (!m_value->is_number() || *m_value < 0 || *m_value > 1e10)
        refuse("a number of seconds");
    return std::chrono::duration<double>(m_value->get<double>());
}

std::string JsonField::bytes() const
{
    const auto isByte = [](const Json& item) { return item.is_number_unsigned() && item <= 255; };
    if (isText())
        return m_value->get<std::string>();
    if (!isList() || !std::all_of(m_value->begin(), m_value->end(), isByte))
        refuse("text");
    const auto numbers = m_value->get<std::vector<std::uint8_t>>();
    return {numbers.begin(), numbers.end()};
}

std::string JsonField::text() const
{
    return printable(bytes());
}

std::optional<std::string> JsonField::spelling() const
{
    if (isNull() || m_value->is_structured())
        return std::nullopt;
    if (m_value->is_number_float())
        return fmt::format("{}", number());
    return isText() ? bytes() : dumpJson(*m_value);
}

std::string JsonField::oneOf(const std::vector<std::string>& words) const
{
    std::string word = bytes();
    if (std::ranges::find(words, word) == words.end())
        refuse(fmt::format("one of {}", fmt::join(words, ", ")));
    return word;
}

void JsonField::refuse(std::string_view expected) const
{
    std::string found = dumpJson(*m_value).substr(0, 40);
    if (m_value->is_null())
        found = "missing or null";
    else if (m_value->is_array())
        found = "a list of " + formatCount(m_value->size());
    else if (m_value->is_object())
        found = "an object";
    throw std::invalid_argument(
        fmt::format("{} is {}, but must be {}", m_name.empty() ? "the content" : m_name, found, expected));
}

Result<void> visitJson(std::string_view text, const std::function<void(const JsonField&)>& read)
{
    const auto json = parseJson(text);
    if (!json)
        return tl::unexpected(json.error());
    try {
        read(JsonField(*json));
    } catch (const std::invalid_argument& error) {
        return fail(error.what());
    }
    return {};
}

Result<void> visitJsonMembers(std::string_view text, std::string_view example,
                              const std::function<void(const std::string& key, const JsonField&)>& visit)
{
    using Event = Json::parse_event_t;
    std::string key;
    std::size_t keyCount = 0;
    // Nothing is kept of the parsed document, as it would hide repeated keys.
    const auto follow = [&](int depth, Event event, const Json& parsed) {
        const bool opens = event == Event::object_start || event == Event::array_start;
        if (depth == 0 && event != Event::object_start && event != Event::object_end)
            throw std::invalid_argument(fmt::format("it must be one JSON object, such as {}", example));
        if (opens && std::cmp_greater_equal(depth, mostJsonLevels))
            throw std::invalid_argument("it is nested more than " + countOf(mostJsonLevels, "level") + " deep");
        if (depth == 1 && event == Event::key) {
            if (++keyCount > mostJsonKeys)
                throw std::invalid_argument("it has more than " + countOf(mostJsonKeys, "key"));
            key = parsed.get<std::string>();
        } else if (depth == 1 && (opens || event == Event::value)) {
            visit(key, JsonField(opens ? Json() : parsed, printable(key)));
        }
        return depth == 0;
    };
    try {
        std::ignore = Json::parse(text, follow, true, true);
    } catch (const Json::exception& error) {
        return fail("it is " + syntaxError(error).message);
    } catch (const std::invalid_argument& error) {
        return fail(error.what());
    }
    return {};
}

} // namespace h5loupe
