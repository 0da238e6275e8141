#pragma once

#include "model/scan/scan.h"

#include <unordered_map>

namespace h5loupe::cache
{

/// An object and all that hard links lead to from it. The scan knows one path to each object, which may lie
/// elsewhere, as for the data of a NeXus file; here each object gets a path through the top.
class Scope
{
public:
    /// A path must lead to `top`.
    Scope(const format::File& file, const scan::Scan& scan, scan::ObjectIndex top);

    /// Depth first, so the top comes first.
    const std::vector<scan::ObjectIndex>& objects() const { return m_objects; }
    scan::ObjectIndex parentOf(scan::ObjectIndex object) const;
    std::string pathOf(scan::ObjectIndex object) const;

private:
    struct OtherLink {
        scan::ObjectIndex parent;
        std::string name;
    };

    const scan::Scan& m_scan;
    std::vector<scan::ObjectIndex> m_objects;
    std::unordered_map<scan::ObjectIndex, OtherLink> m_otherLinks;
};

} // namespace h5loupe::cache
