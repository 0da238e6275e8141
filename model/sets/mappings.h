#pragma once

#include "model/sets/element_set.h"
#include "model/sets/source_opener.h"

namespace h5loupe::sets
{

/// A stored mapping with its limits settled, or one number of a numbered pattern.
struct Mapping {
    std::string file;
    std::string dataset;
    ElementSet filled;
    /// Nothing for all that the source has.
    std::optional<ElementSet> taken;
    /// Printable words on a mapping without limit; else empty.
    std::string rule;
    /// The next file that is there, behind this one that is not.
    std::string hiddenFile;
};

struct SettledMappings {
    static constexpr std::size_t most = 1'000'000;

    /// With what the sources without a limit add to the stored one.
    Dimensions shape;
    std::vector<Mapping> mappings;
};

/// Only the sources that decide the shape are opened.
tl::expected<SettledMappings, values::Refusal> settleMappings(const format::ObjectContent& dataset,
                                                              const SourceOpener& opener, const std::stop_token& stop);

} // namespace h5loupe::sets
