#pragma once

#include <type_traits>

namespace h5loupe
{

/// For emplace(): has a function's result made where it will stay. Copying a struct that was just written, field by
/// field, stalls the processor for longer than many a decoder runs.
template <typename Make>
struct MadeInPlace {
    Make make;

    operator std::invoke_result_t<Make>() const { return make(); }
};

template <typename Make>
MadeInPlace(Make) -> MadeInPlace<Make>;

} // namespace h5loupe
