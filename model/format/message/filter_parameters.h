#pragma once

#include "model/format/message/datatype.h"
#include "model/format/message/filter_pipeline.h"
#include <optional>
#include <string>

namespace h5loupe::format
{

/// A clause on a number or parameter that is wrong whatever the filter is applied to.
std::optional<std::string> findContradiction(const Filter& filter);

/// When it creates a dataset, libhdf5 copies facts of the type and the chunks into the parameters of its own filters,
/// and reading trusts those copies. Returns a clause on the first that differs.
std::optional<std::string> findContradiction(const Filter& filter, const Datatype& type, std::uint64_t chunkElements);

} // namespace h5loupe::format
