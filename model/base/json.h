#pragma once

#include "model/base/result.h"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace h5loupe
{

using Json = nlohmann::ordered_json;

/// Parses a document, with or without a byte order mark. Refuses more than 64 levels, or 1,000 keys in an object.
Result<Json> parseJson(std::string_view text);

/// One line, or indented by `indent`. Bytes outside UTF-8 become U+FFFD, and the output is ASCII.
std::string dumpJson(const Json& value, int indent = -1);

/// Carries a name or path whose bytes need not be UTF-8 to and from the worker.
Json bytesToJson(std::string_view bytes);
std::string bytesFromJson(const Json& value);

} // namespace h5loupe
