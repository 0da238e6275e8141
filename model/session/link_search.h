#pragma once

#include "model/scan/scan.h"

#include <QString>

namespace h5loupe::session
{

struct LinkMatches {
    struct Match {
        std::string path;
        format::Address group;
        browse::Link link;
        format::ObjectKind kind = format::ObjectKind::Unknown;
    };

    static constexpr std::size_t limit = 100'000;

    /// The first `limit` of `total`, group by group from the root.
    std::vector<Match> matches;
    std::uint64_t total = 0;
};

/// Every link whose name contains `text`, in any letter case; with a "/" in `text`, whose path does.
/// A scan of the file as it is now is not needed, but saves reading every object's header.
LinkMatches searchLinks(const format::File& file, const scan::Scan* scan, const QString& text,
                        const std::stop_token& stop);

} // namespace h5loupe::session
