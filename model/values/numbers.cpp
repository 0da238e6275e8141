#include "model/values/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace h5loupe::values
{
namespace
{

using format::Bytes;
using format::Datatype;
using format::TypeClass;

constexpr std::size_t halfFloatCount = 1 << 16;

bool hasVaxOrder(const Datatype& type)
{
    return type.typeClass == TypeClass::Float && (type.bits & 0x40) != 0;
}

bool hasImpliedBit(const Datatype& type)
{
    return (type.bits >> 4 & 3) == 2;
}

unsigned signPlaceOf(const Datatype& type)
{
    return type.bits >> 8 & 0xff;
}

template <typename Real>
bool isLaidOutAs(const Datatype& type)
{
    constexpr unsigned mantissaBits = std::numeric_limits<Real>::digits - 1;
    constexpr unsigned signPlace = 8 * sizeof(Real) - 1;
    return type.size == sizeof(Real) && !hasVaxOrder(type) && hasImpliedBit(type) && type.mantissaAt == 0 &&
           type.mantissaBits == mantissaBits && type.exponentAt == mantissaBits &&
           type.exponentBits == signPlace - mantissaBits && signPlaceOf(type) == signPlace &&
           type.exponentBias == std::numeric_limits<Real>::max_exponent - 1;
}

long double wideIntegerValue(const Datatype& type, Bytes element)
{
    const bool isNegative = type.isSigned() && bitsOf(type, element, type.bitOffset + type.precision - 1, 1) != 0;
    long double value = 0;
    for (unsigned left = type.precision; left > 0;) {
        const unsigned count = std::min(left, 32U);
        left -= count;
        const std::uint64_t bits = bitsOf(type, element, type.bitOffset + left, count);
        const std::uint64_t base = std::uint64_t{1} << count;
        value = value * base + (isNegative ? base - 1 - bits : bits);
    }
    return isNegative ? -value - 1 : value;
}

template <typename Word, typename ValueOf>
void convertWords(const Datatype& type, Bytes bytes, std::span<double> numbers, ValueOf valueOf)
{
    const bool swaps = type.isBigEndian();
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        Word word = 0;
        std::memcpy(&word, &bytes[index * sizeof word], sizeof word);
        if (swaps)
            word = static_cast<Word>(__builtin_bswap64(word) >> (64 - 8 * sizeof word));
        numbers[index] = valueOf(word);
    }
}

void convertIntegers(const Datatype& type, Bytes bytes, std::span<double> numbers)
{
    const unsigned unused = 64 - type.precision;
    const auto valueOf = [unused, above = unused - type.bitOffset, isSigned = type.isSigned()](std::uint64_t word) {
        return isSigned ? static_cast<double>(static_cast<std::int64_t>(word << above) >> unused)
                        : static_cast<double>(word << above >> unused);
    };
    if (type.size == 1)
        convertWords<std::uint8_t>(type, bytes, numbers, valueOf);
    else if (type.size == 2)
        convertWords<std::uint16_t>(type, bytes, numbers, valueOf);
    else if (type.size == 4)
        convertWords<std::uint32_t>(type, bytes, numbers, valueOf);
    else
        convertWords<std::uint64_t>(type, bytes, numbers, valueOf);
}

/// There are few enough of them to work each out once.
void convertHalfFloats(const Datatype& type, Bytes bytes, std::span<double> numbers)
{
    std::vector<double> table(halfFloatCount);
    for (std::size_t stored = 0; stored < table.size(); ++stored) {
        const std::array element{static_cast<std::uint8_t>(stored), static_cast<std::uint8_t>(stored >> 8)};
        table[stored] = static_cast<double>(floatValue(type, element));
    }
    for (std::size_t index = 0; index < numbers.size(); ++index)
        numbers[index] = table[bytes[2 * index] | bytes[2 * index + 1] << 8];
}

} // namespace

bool isNumber(const Datatype& type)
{
    switch (type.typeClass) {
    case TypeClass::Integer:
    case TypeClass::Bitfield:
        return type.precision > 0;
    case TypeClass::Float:
        return type.exponentBits > 0 && type.exponentBits <= 24;
    case TypeClass::Enumeration:
        return type.base().size == type.size && isNumber(type.base());
    default:
        return false;
    }
}

std::uint64_t bitsOf(const Datatype& type, Bytes element, unsigned first, unsigned count)
{
    const auto byteAt = [&](std::size_t significance) -> std::uint64_t {
        // VAX order is big-endian in pairs of bytes.
        const std::size_t index =
            !type.isBigEndian() ? significance : element.size() - 1 - (significance ^ (hasVaxOrder(type) ? 1 : 0));
        return index < element.size() ? element[index] : 0;
    };
    std::uint64_t value = byteAt(first / 8) >> first % 8;
    for (unsigned got = 8 - first % 8; got < count; got += 8)
        value |= byteAt((first + got) / 8) << got;
    return count < 64 ? value & ((std::uint64_t{1} << count) - 1) : value;
}

long double floatValue(const Datatype& type, Bytes element)
{
    const unsigned kept = std::min<unsigned>(type.mantissaBits, 64);
    const std::uint64_t mantissa = bitsOf(type, element, type.mantissaAt + type.mantissaBits - kept, kept);
    const std::uint64_t exponent = bitsOf(type, element, type.exponentAt, type.exponentBits);
    const bool isImplied = hasImpliedBit(type);
    const long double fraction =
        std::ldexp(static_cast<long double>(mantissa), (isImplied ? 0 : 1) - static_cast<int>(kept));
    const auto power = static_cast<std::int64_t>(std::max<std::uint64_t>(exponent, 1)) - type.exponentBias;
    long double value = std::ldexp(fraction + (isImplied && exponent != 0 ? 1 : 0),
                                   static_cast<int>(std::clamp<std::int64_t>(power, -99'999, 99'999)));
    if (exponent == (std::uint64_t{1} << type.exponentBits) - 1)
        value = fraction == (isImplied ? 0 : 1) ? HUGE_VALL : std::nanl("");
    return bitsOf(type, element, signPlaceOf(type), 1) != 0 && !std::isnan(value) ? -value : value;
}

void toDoubles(const Datatype& type, Bytes bytes, std::span<double> numbers)
{
    if (type.typeClass == TypeClass::Enumeration)
        return toDoubles(type.base(), bytes, numbers);
    const bool isFloat = type.typeClass == TypeClass::Float;
    if (isFloat && isLaidOutAs<float>(type))
        return convertWords<std::uint32_t>(type, bytes, numbers, [](auto word) { return std::bit_cast<float>(word); });
    if (isFloat && isLaidOutAs<double>(type))
        return convertWords<std::uint64_t>(type, bytes, numbers, [](auto word) { return std::bit_cast<double>(word); });
    if (isFloat && type.size == 2 && numbers.size() > halfFloatCount)
        return convertHalfFloats(type, bytes, numbers);
    if (!isFloat && std::has_single_bit(type.size) && type.size <= 8 &&
        type.bitOffset + type.precision <= 8 * std::int64_t{type.size})
        return convertIntegers(type, bytes, numbers);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const Bytes element = bytes.subspan(index * type.size, type.size);
        numbers[index] = static_cast<double>(isFloat ? floatValue(type, element) : wideIntegerValue(type, element));
    }
}

} // namespace h5loupe::values
