#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace h5loupe::format
{

/// A field's key, which is part of its identifier and so never changes, and its label, which is for people.
class FieldName
{
public:
    /// The label is the key, with spaces for its underscores.
    consteval FieldName(const char* key) : FieldName(key, nullptr) {}
    consteval FieldName(const char* key, const char* label) : m_key(key), m_label(label)
    {
        if (std::string_view(key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos)
            throw "A key has only lower-case letters, digits and underscores.";
    }

    const char* key() const { return m_key; }

    std::string label() const
    {
        std::string text = m_label ? m_label : m_key;
        if (!m_label)
            std::ranges::replace(text, '_', ' ');
        return text;
    }

private:
    const char* m_key;
    const char* m_label;
};

/// A member of one of libhdf5's structs, which keeps its C name.
consteval FieldName cMember(const char* name)
{
    return {name, name};
}

} // namespace h5loupe::format
