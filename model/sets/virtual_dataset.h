#pragma once

#include "model/sets/mappings.h"

namespace h5loupe::sets
{

/// A virtual dataset as libhdf5 sees it by default: as long as its longest source, and with no gap in a numbered
/// pattern.
class VirtualDataset final : public Sources
{
public:
    /// The header must outlive it.
    static tl::expected<std::unique_ptr<const values::Elsewhere>, values::Refusal>
    open(const FilePointer& file, const format::ObjectContent& dataset, const Trail& trail,
         const std::stop_token& stop);

    Dimensions shape() const override { return m_settled.shape; }
    std::size_t count() const override { return m_settled.mappings.size(); }
    Source inspect(std::size_t index) const override;
    void read(values::Assembly& assembly, const std::stop_token& stop) const override;

    /// Where two fill the same element, the later one wins.
    const std::vector<Mapping>& mappings() const { return m_settled.mappings; }

private:
    struct FittedSource : OpenSource {
        ElementSet taken;
    };

    VirtualDataset(const FilePointer& file, const format::ObjectContent& dataset, const Trail& trail);

    FittedSource openFitted(const Mapping& mapping) const;
    std::optional<std::string> whyUnread(const OpenSource& open) const;

    const format::ObjectContent& m_dataset;
    SourceOpener m_opener;
    SettledMappings m_settled;
};

} // namespace h5loupe::sets
