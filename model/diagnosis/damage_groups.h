#pragma once

#include "model/diagnosis/diagnosis.h"

namespace h5loupe::diagnosis
{

struct BlamedDamage : walk::Damage {
    std::optional<WrongPointer> wrongPointer;
};

/// Damage that makes one finding.
struct DamageGroup {
    /// In order of address.
    std::vector<BlamedDamage> damages;
    /// The run of zeros that they all lie in.
    std::optional<ByteRange> zeros;
    /// Above 1 only for a group that gathers all that come past the limit.
    std::uint64_t causes = 1;
};

/// Gathers what has one cause: a cut, a run of zeros, an overwritten stretch, or a fault repeated all over one object.
std::vector<DamageGroup> groupByCause(const Evidence& evidence);

} // namespace h5loupe::diagnosis
