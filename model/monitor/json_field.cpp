#include "model/monitor/json_field.h"

#include "model/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace h5loupe::monitor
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

std::vector<JsonField> JsonField::items(std::size_t most) const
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

bool JsonField::flag() const
{
    if (!m_value->is_boolean())
        refuse("true or false");
    return m_value->get<bool>();
}

std::uint64_t JsonField::count(std::uint64_t least, std::uint64_t most) const
{
    // Some languages write every number with a fraction.
    const double number = m_value->is_number() ? m_value->get<double>() : -1;
    const bool isWhole =
        m_value->is_number_unsigned() || (number >= 0 && number < 0x1p53 && number == std::floor(number));
    if (!isWhole || m_value->get<std::uint64_t>() < least || m_value->get<std::uint64_t>() > most)
        refuse(most == format::allOnes ? fmt::format("a whole number, {} or more", least)
                                       : fmt::format("a whole number from {} to {}", least, most));
    return m_value->get<std::uint64_t>();
}

Seconds JsonField::seconds() const
{
    if (!m_value->is_number() || *m_value < 0 || *m_value > 1e10)
        refuse("a number of seconds");
    return Seconds(m_value->get<double>());
}

std::string JsonField::bytes() const
{
    const auto isByte = [](const Json& item) { return item.is_number_unsigned() && item <= 255; };
    if (!m_value->is_string() && !(m_value->is_array() && std::all_of(m_value->begin(), m_value->end(), isByte)))
        refuse("text");
    return bytesFromJson(*m_value);
}

std::string JsonField::text() const
{
    return printable(bytes());
}

std::size_t JsonField::choice(std::span<const std::string_view> names) const
{
    const auto found = std::ranges::find(names, bytes());
    if (found == names.end()) {
        std::string listed;
        for (const std::string_view name : names)
            listed += (listed.empty() ? "one of " : ", ") + std::string(name);
        refuse(listed);
    }
    return static_cast<std::size_t>(found - names.begin());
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

} // namespace h5loupe::monitor
