#pragma once

#include "model/hdf5/handle.h"

#include <filesystem>

namespace h5loupe::hdf5
{

/// Each attempt doubles the pause: 27 wait out about 0.14 s, 30 about 1 s, and the library's 100 never return.
inline constexpr unsigned defaultReadAttempts = 27;

/// File access with no lock and bounded read attempts.
PropertyList readerAccess(unsigned attempts = defaultReadAttempts);

/// Opens read-only, as a SWMR reader where a plain open is refused.
FileHandle openUserFile(const std::filesystem::path& path, const PropertyList& access = readerAccess());

/// Link access that refuses external links.
PropertyList localLinkAccess();

} // namespace h5loupe::hdf5
