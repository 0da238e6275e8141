#pragma once

#include "model/base/value_page.h"

namespace h5loupe::hdf5
{

/// Opens the file, reads one page and closes it again. Throws Failure.
ValuePage readValues(const ValueRequest& request);

} // namespace h5loupe::hdf5
