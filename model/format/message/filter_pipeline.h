#pragma once

#include "model/format/core/cursor.h"

namespace h5loupe::format
{

struct Filter {
    std::uint16_t id = 0;
    /// These two point into the message.
    std::string_view name;
    /// Four bytes each.
    Bytes parameters;
};

/// Specification IV.A.3.l.
struct FilterPipeline {
    std::uint8_t version = 0;
    /// In the order of writing.
    std::vector<Filter> filters;
};

FilterPipeline decodeFilterPipeline(Cursor& cursor);

/// "deflate (4)". Printable.
std::string toText(const Filter& filter);

/// Undoes the filters of a heap's block or huge object. Sets a fault, and returns nothing, where it cannot.
Block removeFilters(Block stored, const FilterPipeline& pipeline, std::uint64_t plainSize, Status& status);

} // namespace h5loupe::format
