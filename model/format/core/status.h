#pragma once

#include "model/format/core/structure.h"

#include <optional>

namespace h5loupe::format
{

/// How the decoding of one structure went.
struct Status {
    StructureRef ref;
    /// The bytes it occupies, unused room included.
    std::uint64_t size = 0;
    /// The root cause; whatever follows from it is left out.
    std::optional<Fault> fault;
    /// The decoded values can be used. A bad checksum alone leaves them readable, though doubtful.
    bool isReadable = false;

    bool isDamaged() const { return fault && fault->isDamage(); }

    /// Keeps the first fault, unless this is the first that means damage.
    [[gnu::cold]] void fail(FaultCode code, Phrase detail);
};

} // namespace h5loupe::format
