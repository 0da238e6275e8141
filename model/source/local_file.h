#pragma once

#include "model/source/source.h"

#include <memory>

namespace h5loupe::source
{

/// A regular file, which is never written, locked or mapped.
Result<std::shared_ptr<const Source>> openLocalFile(const std::filesystem::path& path);

} // namespace h5loupe::source
