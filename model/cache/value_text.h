#pragma once

#include "model/base/result.h"
#include "model/cache/fields.h"

namespace h5loupe::cache
{

/// Any field's value as people type it. Ranges are the rules' business.
Result<Value> parseValue(const Field& field, std::string_view text);

/// What parseValue reads back as the same value.
std::string valueText(const Field& field, const Value& value);

} // namespace h5loupe::cache
