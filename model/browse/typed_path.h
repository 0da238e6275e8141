#pragma once

#include "model/browse/object.h"

namespace h5loupe::browse
{

struct FoundPath {
    Address object;
    /// Absolute, tidy, and in the file's own bytes.
    std::string path;
};

/// resolvePath() for what a user has typed: a name may also be spelled as printable() shows it, with \xNN. Where
/// a group has both, the name that is spelled literally wins.
Result<FoundPath> resolveTypedPath(const File& file, std::string_view typed);

} // namespace h5loupe::browse
