#pragma once

// Families and split sets: one address space, spread over several files.

#include "model/format/core/file.h"

namespace h5loupe::format
{

/// A sentence that says which set the file starts; empty if it stands alone. `driver` is the name that it stores.
std::string describeFirstMember(const File& file, std::string_view driver);

/// For a file with no superblock: a clause that names the set it belongs to.
std::optional<std::string> describeLaterMember(const std::filesystem::path& path);

} // namespace h5loupe::format
