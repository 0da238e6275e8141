#pragma once

#include "model/format/core/address.h"

#include <algorithm>

namespace h5loupe::index
{

/// Records that lie `stride` bytes apart, and each start with numbers of 8 bytes.
struct Columns {
    struct Summary {
        std::uint64_t largest = 0;
        /// Those that any of the numbers has.
        std::uint64_t bits = 0;
    };

    format::Bytes bytes;
    std::size_t records = 0;
    std::size_t stride = 0;

    std::uint64_t at(std::size_t record, std::size_t column) const
    {
        return format::littleEndian(bytes.subspan(record * stride + 8 * column, 8));
    }

    Summary summarise(std::size_t column) const
    {
        Summary summary;
        for (std::size_t record = 0; record < records; ++record) {
            summary.largest = std::max(summary.largest, at(record, column));
            summary.bits |= at(record, column);
        }
        return summary;
    }
};

} // namespace h5loupe::index
