#include "model/cache/profile.h"

#include "model/base/packing.h"
#include "model/base/spelling.h"
#include "model/base/text.h"
#include "model/base/typed_text.h"
#include "model/cache/value_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace h5loupe::cache
{
namespace
{

constexpr int profileSchema = 1;

/// A key and its value as text; nothing for null, a list or an object.
struct ProfileEntry {
    std::string key;
    std::optional<std::string> text;
    bool isString = false;
};

std::optional<std::string> closestFieldName(std::string_view key)
{
    std::array<std::string, fieldCount> names;
    std::ranges::transform(fields(), names.begin(), &Field::name);
    return closestWord(key, names);
}

Remark unknownKey(const std::string& key)
{
    std::string message =
        quotedInput(key) + " is not a field of H5AC_cache_config_t, the chunk cache or the page buffer.";
    if (key == "config")
        message += " If this is the output of a command, the profile is the object under that key.";
    else if (const auto meant = closestFieldName(normalisedName(key)))
        message += fmt::format(" Did you mean {}?", *meant);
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
    const auto toJson = []<typename Type>(const Type& held) {
        if constexpr (std::is_same_v<Type, Unset>)
            return Json();
        else
            return Json(held);
    };
    return std::visit(toJson, value);
}

Value valueFrom(const JsonField& given, Kind kind)
{
    switch (kind) {
    case Kind::Flag:
        return given.flag();
    case Kind::Integer:
    case Kind::Mode:
        return given.integer();
    case Kind::Size:
        return given.count();
    case Kind::Real:
        return given.number();
    case Kind::Text:
        break;
    }
    return given.bytes();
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
    if (const auto packing = describePacking(text))
        return fail(*packing);
    // The JSON parser would take a zero byte for the end.
    if (text.find('\0') != std::string_view::npos)
        return fail("it is not UTF-8 text");
    std::vector<ProfileEntry> entries;
    const auto keep = [&](const std::string& key, const JsonField& value) {
        entries.push_back({key, value.spelling(), value.isText()});
    };
    if (const auto listed = visitJsonMembers(text, R"({"max_size": "64 MiB"})", keep); !listed)
        return tl::unexpected(listed.error());

    Profile profile;
    std::array<bool, fieldCount> isGiven{};
    for (const ProfileEntry& entry : entries) {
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

Result<Profile> loadProfile(const std::filesystem::path& path, system::Pipes pipes)
{
    const auto text = system::readWholeInput(path, largestProfileBytes, pipes);
    if (!text)
        return tl::unexpected(text.error());
    auto profile = parseProfile(*text);
    if (!profile)
        return fail(fmt::format("{} is not a cache profile: {}.", system::inputName(path), profile.error().message));
    return profile;
}

bool isProfileFile(const std::filesystem::path& path)
{
    const auto profile = loadProfile(path);
    return profile && profile->errors().empty();
}

std::string profileText(const Config& config)
{
    Json object{{"schema", profileSchema}};
    for (const Field& field : fields()) {
        if (!field.isSetIn(config))
            continue;
        const Value value = field.valueIn(config);
        const bool readsBetterAsText = field.kind() == Kind::Size || field.kind() == Kind::Mode;
        object[std::string(field.name)] = valueToJson(readsBetterAsText ? valueText(field, value) : value);
    }
    return dumpJson(object, 2) + '\n';
}

Json configToJson(const Config& config)
{
    Json object = Json::object();
    for (const Field& field : fields()) {
        if (field.isSetIn(config))
            object[std::string(field.name)] = valueToJson(field.valueIn(config));
    }
    return object;
}

Config configFrom(const JsonField& object)
{
    Config config;
    for (const Field& field : fields()) {
        if (const JsonField given = object[field.name]; !field.isOptional() || !given.isNull())
            field.access.set(config, valueFrom(given, field.kind()));
    }
    return config;
}

} // namespace h5loupe::cache
