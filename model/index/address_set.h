#pragma once

#include "model/format/core/address.h"

#include <tsl/robin_set.h>

namespace h5loupe::index
{

/// Addresses share their low bits, which are the ones that the table uses.
struct AddressHash {
    std::size_t operator()(format::Address address) const
    {
        constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
        const std::uint64_t spread = address.value * goldenRatio;
        return (spread ^ spread >> 32) * goldenRatio >> 32;
    }
};

using AddressSet = tsl::robin_set<format::Address, AddressHash>;

} // namespace h5loupe::index
