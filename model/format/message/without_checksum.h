#pragma once

#include "model/format/core/structure.h"

namespace h5loupe::format
{

/// A version or flag that no libhdf5 reads may be of a later format. In a message that has no checksum to say that a
/// writer meant it, it counts as damage.
inline void judgeWithoutChecksum(Fault& fault)
{
    if (fault.code == FaultCode::Unsupported) {
        fault.code = FaultCode::OutOfRange;
        fault.detail += ", so no known libhdf5 reads it";
    }
}

} // namespace h5loupe::format
