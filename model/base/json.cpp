#include "model/base/json.h"

#include "model/base/text.h"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace h5loupe {

Result<Json> parseJson(std::string_view text)
{
    constexpr int deepestNesting = 64;
    const auto limitNesting = [](int depth, Json::parse_event_t, const Json&) {
        if (depth > deepestNesting)
            throw std::length_error("it is nested more than 64 levels deep");
        return true;
    };
    try {
        return Json::parse(text, limitNesting);
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        return fail("not valid JSON: " + printable(reason.substr(reason.find("] ") + 2, 300)));
    } catch (const std::length_error& error) {
        return fail(error.what());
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
