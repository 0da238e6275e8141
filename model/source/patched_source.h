#pragma once

#include "model/source/source.h"

#include <map>
#include <memory>

namespace h5loupe::source
{

/// Another source with some bytes changed, by offset: a mended copy that costs no disk.
std::shared_ptr<const Source> patched(std::shared_ptr<const Source> original,
                                      std::map<std::uint64_t, std::uint8_t> bytes);

} // namespace h5loupe::source
