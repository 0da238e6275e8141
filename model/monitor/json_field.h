#pragma once

#include "model/base/json.h"
#include "model/monitor/histogram.h"

#include <vector>

namespace h5loupe::monitor
{

/// A JSON value and the path of keys that leads to it. Users bring some of the files that are read this way, so each
/// getter checks what it takes, and throws std::invalid_argument with a clause that names the key.
class JsonField
{
public:
    explicit JsonField(const Json& value, std::string name = {}) : m_value(&value), m_name(std::move(name)) {}

    /// Letter case does not matter.
    static bool isSameKey(std::string_view left, std::string_view right);

    /// A missing key reads as null.
    JsonField operator[](std::string_view key) const;
    std::vector<std::string> keys() const;
    std::vector<JsonField> items(std::size_t most) const;

    bool isNull() const;
    bool isList() const;
    bool flag() const;
    std::uint64_t count(std::uint64_t least = 0, std::uint64_t most = format::allOnes) const;
    Seconds seconds() const;
    /// As bytesToJson() wrote them.
    std::string bytes() const;
    /// Made printable.
    std::string text() const;
    /// The position of the text among `names`.
    std::size_t choice(std::span<const std::string_view> names) const;

    [[noreturn]] void refuse(std::string_view expected) const;

private:
    const Json* m_value;
    std::string m_name;
};

} // namespace h5loupe::monitor
