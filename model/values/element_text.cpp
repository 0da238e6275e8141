#include "model/values/element_text.h"

#include "model/base/json.h"
#include "model/base/text.h"
#include "model/values/numbers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace h5loupe::values
{
namespace
{

using format::Bytes;
using format::Datatype;
using format::TypeClass;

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
    if (!isNumber(type))
        return format::toHex(bytes);
    const long double value = floatValue(type, bytes);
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
    ElementDescription finish() &&
    {
        return {std::move(m_text) + (m_isCut ? "…" : ""), std::move(m_links), std::move(m_loss), m_isCut};
    }

private:
    /// Call before each part of a list. False if the text ends there.
    bool beginPart(bool isFirst);
    void close(char bracket);
    void appendElement(const Datatype& type, Bytes bytes);
    void appendVariable(const Datatype& type, Bytes bytes);
    void appendFixedString(const Datatype& type, Bytes bytes);
    void appendString(std::string_view text);
    void appendReference(const Datatype& type, Bytes bytes);
    void appendOpaque(Bytes bytes);
    /// A name from the file, or words of our own.
    void appendWords(std::string_view words);
    void appendNumber(const Datatype& type, Bytes bytes);
    void appendLoss(const Error& loss);

    Targets& m_targets;
    TextStyle m_style;
    std::string m_text;
    std::vector<format::Address> m_links;
    std::optional<Error> m_loss;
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
    if (m_style.quotesStrings)
        m_text += '"';
    appendWords(text);
    if (m_style.quotesStrings)
        close('"');
}

void TextBuilder::appendWords(std::string_view words)
{
    m_text += m_style.isJson ? dumpJson(words) : printable(words);
}

void TextBuilder::appendLoss(const Error& loss)
{
    appendWords('(' + loss.message + ')');
    if (!m_loss)
        m_loss = loss;
}

void TextBuilder::appendNumber(const Datatype& type, Bytes bytes)
{
    const std::string text = type.typeClass == TypeClass::Float ? floatText(type, bytes) : integerText(type, bytes);
    const bool isDecimal = isNumber(type) || (type.typeClass == TypeClass::Time && type.precision > 0);
    const bool isInHex = !isDecimal || (type.typeClass != TypeClass::Float && type.precision > 64);
    if (m_style.isJson && (isInHex || text.find_first_of("nx") != std::string::npos))
        appendWords(text);
    else
        m_text += text;
}

void TextBuilder::appendOpaque(Bytes bytes)
{
    if (!m_style.showsAllBytes)
        return appendWords(format::toHex(bytes));
    m_isCut = bytes.size() > m_style.longest / 3;
    appendWords(fmt::format("{:02x}", fmt::join(bytes.first(std::min(bytes.size(), m_style.longest / 3)), " ")));
}

void TextBuilder::appendReference(const Datatype& type, Bytes bytes)
{
    const Result<Reference> reference = m_targets.referenceOf(type, bytes);
    if (!reference)
        return appendLoss(reference.error());
    if (reference->kind == Reference::Kind::Null) {
        m_text += "null";
        return;
    }
    const Result<std::string> name =
        reference->file ? fmt::format("object at {} in {}", toText(reference->object), *reference->file)
                        : m_targets.nameOf(reference->object);
    if (!name)
        return appendLoss(name.error());
    if (!reference->file)
        m_links.push_back(reference->object);
    appendWords(reference->kind == Reference::Kind::Region ? "region of " + *name
                : reference->kind == Reference::Kind::Attribute
                    ? fmt::format("attribute {} of {}", reference->attribute, *name)
                    : *name);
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
        appendLoss(sequence.error());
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
    case TypeClass::Float:
        appendNumber(type, bytes);
        break;
    case TypeClass::String:
        appendFixedString(type, bytes);
        break;
    case TypeClass::Opaque:
        appendOpaque(bytes);
        break;
    case TypeClass::Compound:
        m_text += '{';
        for (const format::TypeMember& member : type.members) {
            if (!beginPart(&member == type.members.data()))
                break;
            appendWords(member.name);
            m_text += ": ";
            appendArray(member.type, bytes.subspan(std::min<std::uint64_t>(member.offset, bytes.size())), {});
        }
        close('}');
        break;
    case TypeClass::Reference:
        appendReference(type, bytes);
        break;
    case TypeClass::Enumeration: {
        const auto named = std::ranges::find_if(
            type.enumerators, [&](const auto& entry) { return std::ranges::equal(entry.second, bytes); });
        if (named != type.enumerators.end())
            appendWords(named->first.empty() && !m_style.isJson ? "\"\"" : named->first);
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
        m_text += m_style.isJson ? '[' : '(';
        appendArray(type.base(), bytes, {});
        m_text += m_style.isJson ? ", " : " + ";
        appendArray(type.base(), bytes.subspan(bytes.size() / 2), {});
        m_text += m_style.isJson ? "]" : "i)";
        break;
    }
}

} // namespace

std::string elementText(const Datatype& type, Bytes bytes, Targets& targets, const TextStyle& style,
                        std::span<const std::uint64_t> shape)
{
    return describeElement(type, bytes, targets, style, shape).text;
}

ElementDescription describeElement(const Datatype& type, Bytes bytes, Targets& targets, const TextStyle& style,
                                   std::span<const std::uint64_t> shape)
{
    TextBuilder builder(targets, style);
    builder.appendArray(type, bytes, shape);
    return std::move(builder).finish();
}

ElementDescription describeAttribute(const format::AttributeMessage& attribute, Targets& targets)
{
    if (!attribute.type || !attribute.space)
        return {format::toHex(attribute.values)};
    if (attribute.space->isNull)
        return {};
    return describeElement(*attribute.type, attribute.values, targets, attributeStyle, attribute.space->shape);
}

} // namespace h5loupe::values
