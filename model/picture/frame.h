#pragma once

#include "model/picture/cells.h"
#include "model/values/dataset_values.h"

namespace h5loupe::picture
{

/// A number in each element: the element itself, a member of a compound, or a part of a complex number.
struct Quantity {
    /// Printable; empty for the element itself.
    std::string name;
    /// It points into the dataset's type.
    const format::Datatype* type = nullptr;
    std::uint64_t offset = 0;
};

std::vector<Quantity> quantitiesOf(const format::Datatype& type);

/// The elements of a plane that are in view or, of too many, evenly spaced ones.
struct Frame {
    static constexpr std::uint64_t mostElements = 5'000'000;
    static constexpr std::uint64_t mostBytes = std::uint64_t{64} << 20;
    /// Chunks, or pages of values that lie plain in the file.
    static constexpr std::uint64_t mostReads = std::uint64_t{1} << 17;
    static constexpr std::uint64_t mostBytesUnpacked = std::uint64_t{512} << 20;

    Cells cells;
    values::Values values;

    bool isComplete() const { return cells.rows.step == 1 && cells.columns.step == 1; }
};

Mark markOfNumber(double number);

/// With no quantity, every number is 0.
tl::expected<Frame, values::Refusal> readFrame(const values::DatasetValues& dataset, const Plane& plane,
                                               const std::optional<Quantity>& quantity, const std::stop_token& stop);

} // namespace h5loupe::picture
