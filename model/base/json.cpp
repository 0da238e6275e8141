#include "model/base/json.h"

#include "model/base/text.h"

#include <nlohmann/json.hpp>

namespace h5loupe
{
namespace
{

/// The parser's own callback could count the levels, but with it a list of objects takes quadratic time.
bool isNestedDeeperThan(std::string_view text, int levels)
{
    int depth = 0;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size() && depth <= levels; ++at) {
        if (text[at] == '"')
            isInString = !isInString;
        else if (isInString)
            at += text[at] == '\\' ? 1 : 0;
        else if (text[at] == '[' || text[at] == '{')
            ++depth;
        else if ((text[at] == ']' || text[at] == '}') && depth > 0)
            --depth;
    }
    return depth > levels;
}

} // namespace

Result<Json> parseJson(std::string_view text)
{
    if (isNestedDeeperThan(text, 64))
        return fail("it is nested more than 64 levels deep");
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        return fail("not valid JSON: " + printable(reason.substr(reason.find("] ") + 2, 300)));
    }
}

std::string dumpJson(const Json& value, int indent)
{
    return value.dump(indent, ' ', true, Json::error_handler_t::replace);
}

Json bytesToJson(std::string_view bytes)
{
    if (printable(bytes) == bytes)
        return std::string(bytes);
    return std::vector<std::uint8_t>(bytes.begin(), bytes.end());
}

std::string bytesFromJson(const Json& value)
{
    if (value.is_string())
        return value.get<std::string>();
    const auto bytes = value.get<std::vector<std::uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

} // namespace h5loupe
