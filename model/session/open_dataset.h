#pragma once

#include "model/values/dataset_values.h"

namespace h5loupe::session
{

/// It keeps its file open.
using DatasetPointer = std::shared_ptr<const values::DatasetValues>;

/// The size of a chunk, if it must be unpacked whole and is so large that the user should be asked first.
std::optional<std::uint64_t> costlyChunkBytes(const values::DatasetValues& dataset);

} // namespace h5loupe::session
