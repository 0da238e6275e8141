#pragma once

// Families and split sets: one address space, spread over several files.

#include "model/format/core/file.h"

namespace h5loupe::format
{

/// The set that the file starts, unless it stands alone. `driver` is the name that it stores.
std::optional<SetKind> setStartedBy(const File& file, std::string_view driver);

/// For a file with no superblock: a clause that names the set it belongs to.
std::optional<std::string> describeLaterMember(const std::filesystem::path& path);

} // namespace h5loupe::format
