#pragma once

// What the window and the worker exchange for the preview of a dataset's values.

#include "model/base/json.h"

#include <cstdint>
#include <vector>

namespace h5loupe
{

struct ValueRequest {
    std::string file;
    std::string dataset;
    /// The first element. Missing coordinates are 0, and those past the shape are moved into it.
    std::vector<std::uint64_t> start;
    /// The user has answered ValuePage::question with yes.
    bool isConfirmed = false;
};

/// A block of the last two dimensions. A dataset of rank 1 has one column, or one for each member of a compound.
struct ValuePage {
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

Json toJson(const ValueRequest& request);
Json toJson(const ValuePage& page);
ValueRequest valueRequestFromJson(const Json& json);
ValuePage valuePageFromJson(const Json& json);

} // namespace h5loupe
