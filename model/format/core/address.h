#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>

namespace h5loupe::format
{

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

constexpr std::uint64_t roundUpToEight(std::uint64_t value)
{
    return cappedSum(value, 7) & ~std::uint64_t{7};
}

constexpr unsigned floorLog2(std::uint64_t value)
{
    return static_cast<unsigned>(std::bit_width(value | 1)) - 1;
}

/// The width that the format gives a field whose values go up to `largest`.
constexpr unsigned bytesToHold(std::uint64_t largest)
{
    return floorLog2(largest) / 8 + 1;
}

/// All ones in a field of that many bytes.
constexpr std::uint64_t largestIn(std::size_t width)
{
    return width >= 8 ? allOnes : (std::uint64_t{1} << 8 * width) - 1;
}

/// An unsigned number of any width; all ones if it does not fit 64 bits.
[[gnu::always_inline]] inline std::uint64_t littleEndian(Bytes bytes)
{
    static_assert(std::endian::native == std::endian::little);
    const auto load = [&]<typename T>(T value) {
        std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    };
    if (bytes.size() == 8)
        return load(std::uint64_t{});
    if (bytes.size() == 4)
        return load(std::uint32_t{});
    if (bytes.size() == 2)
        return load(std::uint16_t{});
    std::uint64_t value = 0;
    for (std::size_t index = bytes.size(); index-- > 0;) {
        if (value >> 56 != 0)
            return allOnes;
        value = value << 8 | bytes[index];
    }
    return value;
}

inline std::string_view asText(Bytes bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes asBytes(std::string_view text)
{
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// The bytes before the first zero.
inline std::string_view textUpToZero(Bytes bytes)
{
    return asText(bytes).substr(0, asText(bytes).find('\0'));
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

/// "42 54 48 44", cut short with "…" after 32 bytes.
std::string toHex(Bytes bytes);

} // namespace h5loupe::format
