#include "model/browse/value_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace h5loupe::browse
{
namespace
{

using format::Bytes;
using format::Datatype;
using format::TypeClass;

/// Up to 64 bits of a number, counted from its least significant bit.
std::uint64_t bitsOf(const Datatype& type, Bytes bytes, unsigned first, unsigned count)
{
    std::uint64_t value = 0;
    for (unsigned bit = first + count; bit-- > first;) {
        const std::size_t index = type.isBigEndian() ? bytes.size() - 1 - bit / 8 : bit / 8;
        value = value << 1 | (index < bytes.size() ? bytes[index] >> bit % 8 & 1 : 0);
    }
    return value;
}

std::string integerText(const Datatype& type, Bytes bytes)
{
    if (type.precision > 64 || type.precision == 0)
        return format::toHex(bytes);
    const std::uint64_t value = bitsOf(type, bytes, type.bitOffset, type.precision);
    if (type.typeClass == TypeClass::Bitfield)
        return fmt::format("{:#x}", value);
    const unsigned unused = 64 - type.precision;
    return type.isSigned() ? std::to_string(static_cast<std::int64_t>(value << unused) >> unused)
                           : std::to_string(value);
}

std::string floatText(const Datatype& type, Bytes bytes)
{
    const bool hasVaxOrder = (type.bits & 0x40) != 0;
    if (hasVaxOrder || type.exponentBits > 24 || type.exponentBits == 0)
        return format::toHex(bytes);
    const unsigned kept = std::min<unsigned>(type.mantissaBits, 64);
    const std::uint64_t mantissa = bitsOf(type, bytes, type.mantissaAt + type.mantissaBits - kept, kept);
    const std::uint64_t exponent = bitsOf(type, bytes, type.exponentAt, type.exponentBits);
    const bool hasImpliedBit = (type.bits >> 4 & 3) == 2;
    const double fraction = std::ldexp(static_cast<double>(mantissa), (hasImpliedBit ? 0 : 1) - static_cast<int>(kept));
    const auto power = static_cast<std::int64_t>(std::max<std::uint64_t>(exponent, 1)) - type.exponentBias;
    double value = std::ldexp(fraction + (hasImpliedBit && exponent != 0 ? 1 : 0),
                              static_cast<int>(std::clamp<std::int64_t>(power, -9999, 9999)));
    if (exponent == (std::uint64_t{1} << type.exponentBits) - 1)
        value = fraction == (hasImpliedBit ? 0 : 1) ? HUGE_VAL : std::nan("");
    if (bitsOf(type, bytes, type.bits >> 8 & 0xff, 1) != 0 && !std::isnan(value))
        value = -value;
    return type.size <= 4 && type.exponentBits <= 8 && type.exponentBias <= 127 &&
                   type.exponentBias + 1 >= 1U << (type.exponentBits - 1)
               ? fmt::format("{}", static_cast<float>(value))
               : fmt::format("{}", value);
}

} // namespace

std::string ValueFormatter::textOf(const format::AttributeMessage& attribute)
{
    m_text.clear();
    if (!attribute.type || !attribute.space)
        return format::toHex(attribute.values);
    if (!attribute.space->isNull)
        appendArray(*attribute.type, attribute.values, attribute.space->shape);
    return isFull() ? m_text + "…" : m_text;
}

void ValueFormatter::appendArray(const Datatype& type, Bytes bytes, std::span<const std::uint64_t> shape)
{
    if (shape.empty()) {
        if (bytes.size() >= type.size)
            appendElement(type, bytes.first(type.size));
        return;
    }
    std::uint64_t stride = type.size;
    for (const std::uint64_t size : shape.subspan(1))
        stride = format::cappedProduct(stride, size);
    m_text += '[';
    for (std::uint64_t index = 0; index < shape.front() && stride <= bytes.size() && !isFull(); ++index) {
        m_text += index == 0 ? "" : ", ";
        appendArray(type, bytes.first(stride), shape.subspan(1));
        bytes = bytes.subspan(stride);
    }
    m_text += isFull() ? "" : "]";
}

void ValueFormatter::appendString(std::string_view text)
{
    m_text += '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "" : "\"");
}

void ValueFormatter::appendVariable(const Datatype& type, Bytes bytes)
{
    const format::VariableValue value = format::decodeVariableValue(bytes, m_reader.widths());
    format::Block content;
    if (value.heap.isDefined()) {
        if (m_heaps.size() > 64)
            m_heaps.clear();
        const auto [entry, isNew] = m_heaps.try_emplace(value.heap);
        if (isNew)
            entry->second = readGlobalHeap(m_reader, {format::StructureKind::GlobalHeap, value.heap});
        const auto object = entry->second.objects.find(value.index);
        if (object == entry->second.objects.end() && value.length > 0) {
            m_text += fmt::format("(lost from the global heap at {})", toText(value.heap));
            return;
        }
        content = object == entry->second.objects.end() ? format::Block() : object->second;
    }
    if (type.isVariableString())
        appendString(format::textUpToZero(content.part(0, value.length).bytes));
    else
        appendArray(type.base(), content.bytes, std::array{std::uint64_t{value.length}});
}

void ValueFormatter::appendElement(const Datatype& type, Bytes bytes)
{
    switch (type.typeClass) {
    case TypeClass::Integer:
    case TypeClass::Bitfield:
    case TypeClass::Time:
        m_text += integerText(type, bytes);
        break;
    case TypeClass::Float:
        m_text += floatText(type, bytes);
        break;
    case TypeClass::String: {
        const std::string_view text = format::textUpToZero(bytes);
        const bool isSpacePadded = (type.bits & 0xf) == 2;
        appendString(isSpacePadded ? text.substr(0, text.find_last_not_of(' ') + 1) : text);
        break;
    }
    case TypeClass::Opaque:
        m_text += format::toHex(bytes);
        break;
    case TypeClass::Compound:
        m_text += '{';
        for (auto member = type.members.begin(); member != type.members.end() && !isFull(); ++member) {
            m_text += (member == type.members.begin() ? "" : ", ") + printable(member->name) + ": ";
            appendArray(member->type, bytes.subspan(std::min<std::uint64_t>(member->offset, bytes.size())), {});
        }
        m_text += isFull() ? "" : "}";
        break;
    case TypeClass::Reference:
        m_text += type.isObjectAddress()
                      ? "object at " + toText(format::Address{format::littleEndian(bytes.first(
                                           std::min<std::size_t>(bytes.size(), m_reader.widths().address)))})
                      : "reference " + format::toHex(bytes);
        break;
    case TypeClass::Enumeration: {
        const auto named = std::ranges::find_if(
            type.enumerators, [&](const auto& entry) { return std::ranges::equal(entry.second, bytes); });
        if (named != type.enumerators.end())
            m_text += printable(named->first) + (named->first.empty() ? "\"\"" : "");
        else
            appendArray(type.base(), bytes, {});
        break;
    }
    case TypeClass::VariableLength:
        appendVariable(type, bytes);
        break;
    case TypeClass::Array:
        appendArray(type.base(), bytes, type.arrayShape);
        break;
    case TypeClass::Complex:
        m_text += '(';
        appendArray(type.base(), bytes, {});
        m_text += " + ";
        appendArray(type.base(), bytes.subspan(bytes.size() / 2), {});
        m_text += "i)";
        break;
    }
}

} // namespace h5loupe::browse
