#pragma once

#include "model/browse/object.h"
#include "model/scan/scan.h"

#include <QString>

#include <memory>

namespace h5loupe::session
{

struct LinkMatches {
    /// It keeps only its parent and name, as the paths of a deep chain would take quadratic room.
    struct Group {
        format::Address address;
        /// Null for the root.
        const Group* parent = nullptr;
        std::string name;
        std::size_t pathHash = 0;
    };

    struct Match {
        const Group* group = nullptr;
        browse::Link link;
        format::ObjectKind kind = format::ObjectKind::Unknown;

        /// The last `most` names of its path, from the link's own upwards.
        std::vector<std::string_view> namesUpwards(std::size_t most) const;
        std::string path() const;
        std::size_t pathHash() const;
    };

    static constexpr std::size_t limit = 100'000;

    /// Every group that was met, on the heap so that the matches can point to them.
    std::vector<std::unique_ptr<const Group>> groups;
    /// The first `limit` of `total`, group by group from the root.
    std::vector<Match> matches;
    std::uint64_t total = 0;
};

/// Every link whose name contains `text`, in any letter case; with a "/" in `text`, whose path does.
/// A scan of the file as it is now is not needed, but saves reading every object's header.
LinkMatches searchLinks(const format::File& file, const scan::Scan* scan, const QString& text,
                        const std::stop_token& stop);

} // namespace h5loupe::session
