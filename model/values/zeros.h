#pragma once

#include "model/format/core/vocabulary.h"

namespace h5loupe::values
{

std::size_t leadingZeros(Bytes bytes);
std::size_t trailingZeros(Bytes bytes);

} // namespace h5loupe::values
