#include "model/base/json.h"

#include "model/base/text.h"

#include <nlohmann/json.hpp>

namespace h5loupe
{
namespace
{

/// The parser's own callback could count these, but with it a list of objects takes quadratic time.
Result<void> checkLimits(std::string_view text)
{
    std::vector<std::size_t> keysByLevel;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"')
            isInString = !isInString;
        else if (isInString)
            at += text[at] == '\\' ? 1 : 0;
        else if (text[at] == '[' || text[at] == '{')
            keysByLevel.push_back(0);
        else if ((text[at] == ']' || text[at] == '}') && !keysByLevel.empty())
            keysByLevel.pop_back();
        else if (text[at] == ':' && !keysByLevel.empty() && ++keysByLevel.back() > mostJsonKeys)
            return fail("one of its objects has more than " + countOf(mostJsonKeys, "key"));
        if (keysByLevel.size() > mostJsonLevels)
            return fail("it is nested more than " + countOf(mostJsonLevels, "level") + " deep");
    }
    return {};
}

} // namespace

Result<Json> parseJson(std::string_view text)
{
    if (const Result<void> checked = checkLimits(text); !checked)
        return tl::unexpected(checked.error());
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        return tl::unexpected(syntaxError(error));
    }
}

Error syntaxError(const std::exception& thrown)
{
    const std::string_view reason = thrown.what();
    return {"not valid JSON: " + printable(reason.substr(reason.find("] ") + 2, 300))};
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

} // namespace h5loupe
