#pragma once

#include "model/format/core/address.h"

namespace h5loupe::test
{

/// Puts the bytes in a scratch file, and does to it all that the window can do.
/// It aborts if the space map does not cover the file, or if text that should be printable is not.
void exerciseReader(format::Bytes content);

} // namespace h5loupe::test
