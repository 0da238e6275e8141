#pragma once

#include "model/base/result.h"
#include "model/diagnosis/remedy.h"

namespace h5loupe::rescue
{

/// The rescue, with the chunks that a user typed: a type such as "uint16" and a shape such as "1x512x512", or neither.
Result<diagnosis::Rescue> withStatedChunks(diagnosis::Rescue rescue, std::string_view type, std::string_view shape);

} // namespace h5loupe::rescue
