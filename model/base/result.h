#pragma once

#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace h5loupe
{

/// A sentence for the user that names the cause.
struct Error {
    std::string message;
};

template <typename T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(std::string message)
{
    return tl::unexpected(Error{std::move(message)});
}

} // namespace h5loupe
