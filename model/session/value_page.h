#pragma once

#include "model/values/dataset_values.h"
#include "model/values/stored_targets.h"

namespace h5loupe::session
{

/// A block of the last two dimensions. A dataset of rank 1 has one column, or one for each member of a compound.
struct ValuePage {
    static constexpr std::uint64_t rowLimit = 100;
    static constexpr std::uint64_t columnLimit = 20;

    struct Value {
        /// Printable. Empty where the element is bad or unreadable; the fill value where it is absent.
        std::string text;
        /// Nothing for a stored value that was read whole.
        std::optional<values::GapKind> gap;
        format::Phrase cause;
        std::vector<format::Address> links;
    };

    struct Column {
        /// Printable.
        std::string heading;
        bool isNumber = false;
        std::vector<Value> cells;
    };

    std::vector<std::uint64_t> shape;
    std::vector<std::uint64_t> start;
    std::size_t rows = 0;
    std::vector<Column> columns;
    /// The cause of the first elements that are bad or unreadable, if any are.
    format::Phrase firstProblem;

    /// Only where the rank is at least 1.
    std::size_t rowDimension() const { return shape.size() < 2 ? 0 : shape.size() - 2; }
};

/// `start` is the first element. Missing coordinates are 0, and those past the shape are moved into it.
tl::expected<ValuePage, format::Phrase> readValuePage(const values::DatasetValues& dataset,
                                                      std::vector<std::uint64_t> start,
                                                      const values::StoredTargets::PathOf& pathOf = {},
                                                      const std::stop_token& stop = {});

} // namespace h5loupe::session
