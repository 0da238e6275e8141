#pragma once

#include "model/format/core/address.h"

namespace h5loupe::filter
{

/// The size of these bytes after shuffle and deflate. libhdf5 packs with zlib, which as a rule needs a little more.
std::uint64_t deflatedSize(format::Bytes bytes, std::size_t elementSize, int level = 4);

} // namespace h5loupe::filter
