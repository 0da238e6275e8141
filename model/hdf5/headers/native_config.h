#pragma once

#include "model/cache/config.h"

#include <H5ACpublic.h>

namespace h5loupe::hdf5
{

H5AC_cache_config_t toNative(const cache::Config& config);

/// HDF5 1.10 keeps its defaults in single precision; such numbers are rounded to six places.
cache::Config fromNative(const H5AC_cache_config_t& native);

} // namespace h5loupe::hdf5
