#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>

namespace h5loupe::format {

using Bytes = std::span<const std::uint8_t>;

inline constexpr std::uint64_t allOnes = std::numeric_limits<std::uint64_t>::max();

/// Numbers from a file may be anything, so sums and products stop at the largest value instead of wrapping.
constexpr std::uint64_t cappedSum(std::uint64_t left, std::uint64_t right)
{
    return left > allOnes - right ? allOnes : left + right;
}

constexpr std::uint64_t cappedProduct(std::uint64_t left, std::uint64_t right)
{
    std::uint64_t product = 0;
    return __builtin_mul_overflow(left, right, &product) ? allOnes : product;
}

constexpr std::uint64_t divideUp(std::uint64_t value, std::uint64_t divisor)
{
    return divisor == 0 ? 0 : value / divisor + (value % divisor != 0 ? 1 : 0);
}

/// A position relative to the superblock, as the format stores it and h5debug takes it. Undefined by default.
struct Address {
    std::uint64_t value = allOnes;

    constexpr bool isDefined() const { return value != allOnes; }
    constexpr Address operator+(std::uint64_t bytes) const { return {cappedSum(value, bytes)}; }
    constexpr auto operator<=>(const Address&) const = default;
};

struct ByteRange {
    Address start;
    std::uint64_t size = 0;

    constexpr Address end() const { return start + size; }
    constexpr bool contains(Address address) const { return address >= start && address < end(); }
    constexpr bool operator==(const ByteRange&) const = default;
};

/// "0x7af" or "undefined".
std::string toText(Address address);

} // namespace h5loupe::format
