#include "model/cache/profile.h"

#include "model/base/text.h"
#include "model/cache/value_text.h"
#include "model/system/input_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>
#include <optional>

namespace h5loupe::cache
{
namespace
{

constexpr int profileSchema = 1;
constexpr std::size_t mostEntries = 1000;
constexpr int deepestProfileNesting = 64;

/// A key and its value as text; nothing for null, a list or an object.
struct ProfileEntry {
    std::string key;
    std::optional<std::string> text;
    bool isString = false;
};

/// Lists the top level of an object. A parsed document would not do, as it hides repeated keys.
class EntryLister : public nlohmann::json_sax<Json>
{
public:
    std::vector<ProfileEntry> entries;
    std::string refusal;

    bool null() override { return take(std::nullopt); }
    bool boolean(bool value) override { return take(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return take(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return take(std::to_string(value)); }
    bool number_float(number_float_t value, const string_t&) override { return take(fmt::format("{}", value)); }
    bool string(string_t& value) override { return take(value, true); }
    bool binary(binary_t&) override { return take(std::nullopt); }
    bool start_object(std::size_t) override { return descend(); }
    bool start_array(std::size_t) override { return take(std::nullopt) && descend(); }
    bool end_object() override { return m_depth-- > 0; }
    bool end_array() override { return m_depth-- > 0; }

    bool key(string_t& name) override
    {
        if (m_depth == 1)
            entries.push_back({name});
        return entries.size() <= mostEntries || refuse("it has more than 1,000 keys");
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override
    {
        const std::string_view reason = error.what();
        return refuse("it is not valid JSON: " + printable(reason.substr(reason.find("] ") + 2, 300)));
    }

private:
    bool take(std::optional<std::string> text, bool isString = false)
    {
        if (m_depth == 1) {
            entries.back().text = std::move(text);
            entries.back().isString = isString;
        }
        return m_depth > 0 || refuse(R"(it must be one JSON object, such as {"max_size": "64 MiB"})");
    }

    bool descend() { return ++m_depth <= deepestProfileNesting || refuse("it is nested more than 64 levels deep"); }

    bool refuse(std::string why)
    {
        refusal = std::move(why);
        return false;
    }

    int m_depth = 0;
};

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

/// The field that was probably meant, or null.
const Field* closestField(std::string_view key)
{
    key = key.substr(0, 40);
    const Field* closest = nullptr;
    std::size_t least = key.size() / 2 + 1;
    for (const Field& field : fields()) {
        if (const std::size_t distance = editDistance(key, field.name); distance < least) {
            least = distance;
            closest = &field;
        }
    }
    return closest;
}

Remark unknownKey(const std::string& key)
{
    std::string message = quotedInput(key) + " is not a field of H5AC_cache_config_t.";
    if (key == "config")
        message += " If this is the output of a command, the profile is the object under that key.";
    else if (const Field* meant = closestField(normalisedName(key)))
        message += fmt::format(" Did you mean {}?", meant->name);
    return {printable(key.substr(0, 60)), message};
}

Result<Value> valueOfEntry(const Field& field, const ProfileEntry& entry)
{
    if (!entry.text)
        return fail("null, lists and objects are not values; leave the key out to get the default");
    if (field.kind() == Kind::Text && !entry.isString)
        return fail("it must be text in quotes");
    return parseValue(field, *entry.text);
}

Json valueToJson(const Value& value)
{
    return std::visit([](const auto& held) { return Json(held); }, value);
}

} // namespace

std::vector<Remark> Profile::errors() const
{
    std::vector<Remark> all = faults;
    std::ranges::move(brokenRules(config), std::back_inserter(all));
    return all;
}

Result<Profile> parseProfile(std::string_view text)
{
    if (text.size() > largestProfileBytes)
        return fail("it is larger than 1 MiB");
    // The JSON parser would take a zero byte for the end.
    if (text.find('\0') != std::string_view::npos)
        return fail("it is not UTF-8 text");
    EntryLister lister;
    if (!Json::sax_parse(text, &lister, Json::input_format_t::json, true, true))
        return fail(lister.refusal);

    Profile profile;
    std::array<bool, fieldCount> isGiven{};
    for (const ProfileEntry& entry : lister.entries) {
        const std::string name = normalisedName(entry.key);
        if (name == "schema" && entry.text != std::to_string(profileSchema))
            return fail(fmt::format("it has schema {}, and this release of h5loupe reads only schema {}",
                                    quotedInput(entry.text.value_or("")), profileSchema));
        if (name == "schema")
            continue;
        // Recent h5py spells it so.
        const Field* field = findField(name == "decrements" ? "decrement" : std::string_view(name));
        if (field == nullptr) {
            profile.faults.push_back(unknownKey(entry.key));
            continue;
        }
        const auto addFault = [&](std::string_view why) {
            profile.faults.push_back({std::string(field->name), fmt::format("{}: {}.", field->name, why),
                                      allowedRange(*field, profile.config)});
        };
        const auto value = valueOfEntry(*field, entry);
        if (!value)
            addFault(value.error().message);
        else if (!std::exchange(isGiven[positionOf(*field)], true))
            field->access.set(profile.config, *value);
        else if (const Value earlier = field->valueIn(profile.config); earlier != *value)
            addFault(fmt::format("it is given twice, as {} and as {}", quotedInput(valueText(*field, earlier)),
                                 quotedInput(valueText(*field, *value))));
    }
    return profile;
}

Result<Profile> loadProfile(const std::filesystem::path& path)
{
    const auto text = system::readWholeFile(path, largestProfileBytes);
    if (!text)
        return tl::unexpected(text.error());
    auto profile = parseProfile(*text);
    if (!profile)
        return fail(fmt::format("{} is not a cache profile: {}.", printable(path.string()), profile.error().message));
    return profile;
}

std::string profileText(const Config& config)
{
    Json object{{"schema", profileSchema}};
    for (const Field& field : fields()) {
        const Value value = field.valueIn(config);
        const bool readsBetterAsText = field.kind() == Kind::Size || field.kind() == Kind::Mode;
        object[std::string(field.name)] = valueToJson(readsBetterAsText ? valueText(field, value) : value);
    }
    return dumpJson(object, 2) + '\n';
}

Json configToJson(const Config& config)
{
    Json object = Json::object();
    for (const Field& field : fields())
        object[std::string(field.name)] = valueToJson(field.valueIn(config));
    return object;
}

Config configFromJson(const Json& object)
{
    Config config;
    for (const Field& field : fields()) {
        const Json& given = object.at(std::string(field.name));
        const auto read = [&]<typename Type>(const Type&) { return Value(given.get<Type>()); };
        field.access.set(config, std::visit(read, field.valueIn(config)));
    }
    return config;
}

} // namespace h5loupe::cache
