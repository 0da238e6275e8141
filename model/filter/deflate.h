#pragma once

#include "model/filter/failure.h"
#include "model/filter/workspace.h"

#include <tl/expected.hpp>

namespace h5loupe::filter
{

struct Inflated {
    std::size_t packedBytes = 0;
    /// Valid until the workspace is used again.
    Bytes plain;
};

/// Unpacks the zlib stream that starts the bytes, and checks its checksum. WrongSize means that it needs more room.
tl::expected<Inflated, FailureKind> inflate(Bytes bytes, std::size_t room, Workspace& workspace);

} // namespace h5loupe::filter
