#pragma once

#include "model/base/result.h"
#include "model/cache/fields.h"

namespace h5loupe::cache
{

/// A size as people type it: "64 MiB", "64M", "1.5 mb", "67,108,864", "0x4000000". Every unit is a power of 1024.
Result<std::uint64_t> parseSize(std::string_view text);

/// "64 MiB", "1.5 MiB", "1025 B": never rounded, so parseSize gives the same number back.
std::string exactSize(std::uint64_t bytes);

/// Any field's value as people type it. Ranges are the rules' business.
Result<Value> parseValue(const Field& field, std::string_view text);

/// What parseValue reads back as the same value.
std::string valueText(const Field& field, const Value& value);

/// Lower case, with words joined by underscores: "Age-Out" becomes "age_out".
std::string normalisedName(std::string_view text);

/// Text from a user, quoted for a message: printable, and cut short.
std::string quotedInput(std::string_view text);

} // namespace h5loupe::cache
