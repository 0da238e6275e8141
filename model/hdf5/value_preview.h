#pragma once

#include "model/protocol/messages.h"

namespace h5loupe::hdf5
{

/// Opens the file, reads one page and closes it again. Throws Failure.
protocol::ValuePage readValues(const protocol::ValueRequest& request);

} // namespace h5loupe::hdf5
