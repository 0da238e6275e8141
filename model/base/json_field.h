#pragma once

#include "model/base/enum_names.h"
#include "model/base/json.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <stdexcept>

namespace h5loupe
{

/// A JSON value and the path of keys that leads to it. All JSON is read this way, from a user's file or from the
/// worker. Each getter checks what it takes, and throws std::invalid_argument with a clause that names the key;
/// readJson() turns that into an error.
class JsonField
{
public:
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    explicit JsonField(const Json& value, std::string name = {}) : m_value(&value), m_name(std::move(name)) {}

    /// Letter case does not matter.
    static bool isSameKey(std::string_view left, std::string_view right);

    /// A missing key reads as null.
    JsonField operator[](std::string_view key) const;
    std::vector<std::string> keys() const;
    std::vector<JsonField> items(std::uint64_t most = unlimited) const;

    /// What `read` makes of each item.
    template <typename Read>
    auto list(const Read& read, std::uint64_t most = unlimited) const
    {
        std::vector<std::invoke_result_t<Read, JsonField>> values;
        for (const JsonField& item : items(most))
            values.push_back(std::invoke(read, item));
        return values;
    }

    bool isNull() const;
    bool isList() const;
    bool isText() const;
    bool flag() const;
    std::uint64_t count(std::uint64_t least = 0, std::uint64_t most = unlimited) const;
    std::vector<std::uint64_t> counts(std::uint64_t mostItems = unlimited) const;
    int integer() const;
    double number() const;
    std::chrono::duration<double> seconds() const;
    /// As bytesToJson() wrote them.
    std::string bytes() const;
    /// Made printable.
    std::string text() const;
    /// Text, a number or a flag, as it would be typed; nothing for null, a list or an object.
    std::optional<std::string> spelling() const;

    /// Text that is one of `words`.
    std::string oneOf(const std::vector<std::string>& words) const;
    template <typename Enum, std::size_t Count>
    Enum choice(const EnumNames<Enum, Count>& names) const
    {
        return *valueNamed(names, oneOf(allNamesIn(names)));
    }

    [[noreturn]] void refuse(std::string_view expected) const;

private:
    const Json* m_value;
    std::string m_name;
};

/// Parses the text, and hands it to `read`. Fails if it is not JSON, or with the clause of a getter that refuses.
Result<void> visitJson(std::string_view text, const std::function<void(const JsonField&)>& read);

template <typename Value>
Result<Value> readJson(std::string_view text, Value (*read)(const JsonField&))
{
    std::optional<Value> value;
    return visitJson(text, [&](const JsonField& root) { value = read(root); }).map([&] { return std::move(*value); });
}

/// For a file that people write by hand: it may hold comments, and `visit` gets each member of its one object in turn,
/// so that a repeated key is seen twice. A member that is a list or an object reads as null. `example` shows the form.
Result<void> visitJsonMembers(std::string_view text, std::string_view example,
                              const std::function<void(const std::string& key, const JsonField&)>& visit);

} // namespace h5loupe
