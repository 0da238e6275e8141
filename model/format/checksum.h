#pragma once

#include "model/format/address.h"

namespace h5loupe::format {

/// Bob Jenkins's lookup3 hash, which HDF5 uses for metadata checksums and for hashing names.
std::uint32_t lookup3(Bytes bytes, std::uint32_t seed = 0);

} // namespace h5loupe::format
