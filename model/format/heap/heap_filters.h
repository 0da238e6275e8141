#pragma once

#include "model/format/core/reader.h"
#include "model/format/message/filter_pipeline.h"

namespace h5loupe::format
{

/// Undoes the filters of a heap's block or huge object. Sets a fault, and returns nothing, where it cannot.
Block removeFilters(const Block& stored, const FilterPipeline& pipeline, std::uint64_t plainSize, Status& status);

} // namespace h5loupe::format
