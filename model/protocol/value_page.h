#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace h5loupe::protocol
{

/// A block of the last two dimensions. A dataset of rank 1 has one column, or one for each member of a compound.
struct ValuePage {
    static constexpr std::string_view tag = "value_page";
    static constexpr std::uint64_t rowLimit = 100;
    static constexpr std::uint64_t columnLimit = 20;

    std::vector<std::uint64_t> shape;
    std::vector<std::uint64_t> start;
    /// Printable, like the cells.
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
    /// Set instead of the values where reading them opens other files or takes much memory.
    std::string question;

    /// Only where the rank is at least 1.
    std::size_t rowDimension() const { return shape.size() < 2 ? 0 : shape.size() - 2; }
};

} // namespace h5loupe::protocol
