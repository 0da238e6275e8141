#pragma once

#include "model/format/core/structure.h"

#include <optional>

namespace h5loupe::format
{

/// Bob Jenkins's lookup3 hash, which HDF5 uses for metadata checksums and for hashing names.
std::uint32_t lookup3(Bytes bytes, std::uint32_t seed = 0);

struct ByteChange {
    std::size_t offset = 0;
    std::uint8_t value = 0;
};

struct ChangeSearch {
    /// The search is quadratic, and each try adds to the odds of a chance match.
    static constexpr std::size_t longestForBytes = 512;
    static constexpr std::size_t longestForBits = 8448;
    /// Bytes hashed, for each reader: about a second.
    static constexpr std::uint64_t fullBudget = std::uint64_t{1} << 30;

    std::optional<ByteChange> change;
    std::optional<RepairSkip> skip;
};

/// Searches for one flipped bit or, in a short block, one changed byte that explains a wrong checksum.
/// `budget` counts down the bytes hashed. A chance match is rarer than 1 in 30,000.
ChangeSearch findChangedByte(Bytes bytes, std::uint32_t checksum, std::uint64_t& budget);

} // namespace h5loupe::format
