#include "model/values/element_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace h5loupe::values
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

template <typename Real>
bool isExactAs(long double value)
{
    return !std::isfinite(value) ||
           (std::abs(value) <= std::numeric_limits<Real>::max() && static_cast<Real>(value) == value);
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
    const long double fraction =
        std::ldexp(static_cast<long double>(mantissa), (hasImpliedBit ? 0 : 1) - static_cast<int>(kept));
    const auto power = static_cast<std::int64_t>(std::max<std::uint64_t>(exponent, 1)) - type.exponentBias;
    long double value = std::ldexp(fraction + (hasImpliedBit && exponent != 0 ? 1 : 0),
                                   static_cast<int>(std::clamp<std::int64_t>(power, -99'999, 99'999)));
    if (exponent == (std::uint64_t{1} << type.exponentBits) - 1)
        value = fraction == (hasImpliedBit ? 0 : 1) ? HUGE_VALL : std::nanl("");
    if (bitsOf(type, bytes, type.bits >> 8 & 0xff, 1) != 0 && !std::isnan(value))
        value = -value;
    // The narrowest type that holds the value gives the fewest digits.
    if (type.size <= 4 && isExactAs<float>(value))
        return fmt::format("{}", static_cast<float>(value));
    return isExactAs<double>(value) ? fmt::format("{}", static_cast<double>(value)) : fmt::format("{}", value);
}

/// Builds one text, and stops when it is long enough.
class TextBuilder
{
public:
    TextBuilder(Targets& targets, const TextStyle& style) : m_targets(targets), m_style(style) {}

    void appendArray(const Datatype& type, Bytes bytes, std::span<const std::uint64_t> shape);
    std::string text() const { return m_isCut ? m_text + "…" : m_text; }

private:
    /// Call before each part of a list. False if the text ends there.
    bool beginPart(bool isFirst);
    void close(char bracket);
    void appendElement(const Datatype& type, Bytes bytes);
    void appendVariable(const Datatype& type, Bytes bytes);
    void appendFixedString(const Datatype& type, Bytes bytes);
    void appendString(std::string_view text);

    Targets& m_targets;
    TextStyle m_style;
    std::string m_text;
    bool m_isCut = false;
};

bool TextBuilder::beginPart(bool isFirst)
{
    m_isCut = m_isCut || m_text.size() > m_style.longest;
    if (!m_isCut && !isFirst)
        m_text += ", ";
    return !m_isCut;
}

void TextBuilder::close(char bracket)
{
    if (!m_isCut)
        m_text += bracket;
}

void TextBuilder::appendArray(const Datatype& type, Bytes bytes, std::span<const std::uint64_t> shape)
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
    for (std::uint64_t index = 0; index < shape.front() && stride <= bytes.size() && beginPart(index == 0); ++index) {
        appendArray(type, bytes.first(stride), shape.subspan(1));
        bytes = bytes.subspan(stride);
    }
    close(']');
}

void TextBuilder::appendString(std::string_view text)
{
    if (text.size() > m_style.longest) {
        // The cut must not fall inside a character.
        std::size_t length = m_style.longest;
        while (length > 0 && length + 3 > m_style.longest && (static_cast<unsigned char>(text[length]) & 0xc0) == 0x80)
            --length;
        text = text.substr(0, length);
        m_isCut = true;
    }
    m_text += (m_style.quotesStrings ? "\"" : "") + printable(text);
    if (m_style.quotesStrings)
        close('"');
}

void TextBuilder::appendFixedString(const Datatype& type, Bytes bytes)
{
    const bool isTerminated = (type.bits & 0xf) == 0;
    const char padding = (type.bits & 0xf) == 2 ? ' ' : '\0';
    const std::string_view text =
        isTerminated || !m_style.showsInnerZeros ? format::textUpToZero(bytes) : format::asText(bytes);
    appendString(text.substr(0, text.find_last_not_of(padding) + 1));
}

void TextBuilder::appendVariable(const Datatype& type, Bytes bytes)
{
    const auto sequence = m_targets.sequenceOf(type, bytes);
    if (!sequence)
        m_text += '(' + sequence.error().message + ')';
    else if (type.isVariableString())
        appendString(format::textUpToZero(sequence->content.part(0, sequence->length).bytes));
    else
        appendArray(type.base(), sequence->content.bytes, std::array{sequence->length});
}

void TextBuilder::appendElement(const Datatype& type, Bytes bytes)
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
    case TypeClass::String:
        appendFixedString(type, bytes);
        break;
    case TypeClass::Opaque:
        m_text += format::toHex(bytes);
        break;
    case TypeClass::Compound:
        m_text += '{';
        for (const format::TypeMember& member : type.members) {
            if (!beginPart(&member == type.members.data()))
                break;
            m_text += printable(member.name) + ": ";
            appendArray(member.type, bytes.subspan(std::min<std::uint64_t>(member.offset, bytes.size())), {});
        }
        close('}');
        break;
    case TypeClass::Reference:
        m_text += type.isObjectAddress() ? "object at " + toText(m_targets.objectOf(bytes))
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

} // namespace

std::string elementText(const Datatype& type, Bytes bytes, Targets& targets, const TextStyle& style,
                        std::span<const std::uint64_t> shape)
{
    TextBuilder builder(targets, style);
    builder.appendArray(type, bytes, shape);
    return builder.text();
}

std::string attributeText(const format::AttributeMessage& attribute, Targets& targets)
{
    if (!attribute.type || !attribute.space)
        return format::toHex(attribute.values);
    if (attribute.space->isNull)
        return {};
    return elementText(*attribute.type, attribute.values, targets, attributeStyle, attribute.space->shape);
}

} // namespace h5loupe::values
