#pragma once

#include "model/diagnosis/check.h"
#include "model/diagnosis/verdict.h"

#include <map>

namespace h5loupe::session
{

inline constexpr std::size_t familyCount = static_cast<std::size_t>(format::Family::Unaccounted) + 1;

/// What the views need of a scan and would take too long to count on the GUI thread.
struct ScanDigest {
    struct Badge {
        /// The worst finding about the object itself, and about anything below it.
        std::optional<diagnosis::Severity> own;
        std::optional<diagnosis::Severity> below;
    };

    std::map<format::Address, Badge> badges;
    /// The worst error or warning at each structure's address.
    std::map<format::Address, diagnosis::Severity> marks;

    /// Indexed by ObjectKind, Severity and Family.
    std::array<std::uint64_t, 4> objects{};
    std::array<std::uint64_t, 3> findings{};
    std::array<std::uint64_t, familyCount> familyBytes{};
    std::uint64_t chunks = 0;
    std::uint64_t metadataRequests = 0;
    diagnosis::Wholeness wholeness;
};

ScanDigest digestOf(const diagnosis::CheckedScan& scan);

} // namespace h5loupe::session
