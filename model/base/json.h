#pragma once

#include "model/base/result.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace h5loupe
{

using Json = nlohmann::ordered_json;

inline constexpr std::size_t mostJsonLevels = 64;
/// In one object. It keeps its keys in order, so each new one is compared with all before it.
inline constexpr std::size_t mostJsonKeys = 1000;

/// Parses a document within those limits, with or without a byte order mark.
Result<Json> parseJson(std::string_view text);

/// "not valid JSON: …", from what the parser threw.
Error syntaxError(const std::exception& thrown);

/// One line, or indented by `indent`. Bytes outside UTF-8 become U+FFFD, and the output is ASCII.
std::string dumpJson(const Json& value, int indent = -1);

/// Carries a name or path whose bytes need not be UTF-8; JsonField::bytes() reads it.
Json bytesToJson(std::string_view bytes);

} // namespace h5loupe
