#pragma once

#include "model/analysis/scan.h"

#include <unordered_map>

namespace h5loupe::cache
{

/// An object and all that hard links lead to from it. The scan knows one path to each object, which may lie
/// elsewhere, as for the data of a NeXus file; here each object gets a path through the top.
class Scope
{
public:
    /// A path must lead to `top`.
    Scope(const format::File& file, const analysis::Scan& scan, analysis::ObjectIndex top);

    /// Depth first, so the top comes first.
    const std::vector<analysis::ObjectIndex>& objects() const { return m_objects; }
    analysis::ObjectIndex parentOf(analysis::ObjectIndex object) const;
    std::string pathOf(analysis::ObjectIndex object) const;

private:
    struct OtherLink {
        analysis::ObjectIndex parent;
        std::string name;
    };

    const analysis::Scan& m_scan;
    std::vector<analysis::ObjectIndex> m_objects;
    std::unordered_map<analysis::ObjectIndex, OtherLink> m_otherLinks;
};

} // namespace h5loupe::cache
