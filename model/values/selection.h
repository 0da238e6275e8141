#pragma once

#include "model/base/result.h"
#include "model/format/core/vocabulary.h"

#include <vector>

namespace h5loupe::values
{

/// Evenly spaced indexes of one axis.
struct Slice {
    /// The lowest, even if they are taken in reverse.
    std::uint64_t start = 0;
    std::uint64_t count = 0;
    std::uint64_t step = 1;
    bool isReversed = false;
    /// False for a single index, which drops its axis from the result's shape.
    bool keepsAxis = true;

    static Slice single(std::uint64_t index) { return {.start = index, .count = 1, .keepsAxis = false}; }

    std::uint64_t at(std::uint64_t position) const
    {
        return start + step * (isReversed ? count - 1 - position : position);
    }
    /// `length` of them, from the position `first`.
    Slice part(std::uint64_t first, std::uint64_t length) const
    {
        return {at(isReversed ? first + length - 1 : first), length, step, isReversed, keepsAxis};
    }
    bool operator==(const Slice&) const = default;
};

/// Elements of a dataset: one slice for each axis. A position counts the selected elements in C order.
struct Selection {
    std::vector<Slice> axes;

    static Selection all(std::span<const std::uint64_t> shape);

    /// All ones if they are too many to count.
    std::uint64_t elements() const;
    /// Of the result, as NumPy gives it.
    std::vector<std::uint64_t> shape() const;
    bool liesWithin(std::span<const std::uint64_t> shape) const;
    /// The coordinates in the dataset.
    Dimensions elementAt(std::uint64_t position) const;
    bool operator==(const Selection&) const = default;
};

/// As NumPy spells it: ":, 10, 20:30", "[-1, ..., ::2]". Empty text selects everything.
Result<Selection> parseSelection(std::string_view text, std::span<const std::uint64_t> shape);

} // namespace h5loupe::values
