#include "model/base/text.h"
#include "model/format/core/dimensions.h"
#include "model/format/message/datatype.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

template <typename Items, typename MakeText>
std::string listText(const Items& items, const MakeText& makeText)
{
    constexpr std::size_t longest = 200;
    std::string text;
    for (const auto& item : items) {
        if (text.size() > longest)
            return text + ", …";
        text += (text.empty() ? "" : ", ") + makeText(item);
    }
    return text;
}

} // namespace

std::string toText(const Datatype& type)
{
    const auto numberText = [&](std::string_view stem) {
        const std::uint64_t width = std::uint64_t{type.size} * 8;
        return fmt::format("{}{}{}{}", stem, width, type.isBigEndian() && type.size > 1 ? " big-endian" : "",
                           type.precision != width ? fmt::format(" ({} bits used)", type.precision) : "");
    };
    switch (type.typeClass) {
    case TypeClass::Integer:
        return numberText(type.isSigned() ? "int" : "uint");
    case TypeClass::Float:
        return numberText(type.size == 2 && type.exponentBits == 8 ? "bfloat" : "float");
    case TypeClass::Time:
        return numberText("time");
    case TypeClass::Bitfield:
        return numberText("bitfield");
    case TypeClass::String:
        return fmt::format("string ({}{})", countOf(type.size, "byte"), (type.bits >> 4 & 0xf) == 1 ? ", UTF-8" : "");
    case TypeClass::Opaque:
        return fmt::format("opaque ({})", countOf(type.size, "byte"));
    case TypeClass::Compound:
        return fmt::format("compound {{{}}}", listText(type.members, [](const TypeMember& member) {
                               return printable(member.name) + ": " + toText(member.type);
                           }));
    case TypeClass::Reference:
        return type.isObjectAddress() ? "object reference" : (type.bits & 0xf) == 1 ? "region reference" : "reference";
    case TypeClass::Enumeration:
        return fmt::format("enum {{{}}} of {}",
                           listText(type.enumerators, [](const auto& entry) { return printable(entry.first); }),
                           toText(type.base()));
    case TypeClass::VariableLength:
        if (type.isVariableString())
            return (type.bits >> 8 & 0xf) == 1 ? "string (variable, UTF-8)" : "string (variable)";
        return "sequence of " + toText(type.base());
    case TypeClass::Array:
        return fmt::format("array [{}] of {}", shapeText(type.arrayShape), toText(type.base()));
    case TypeClass::Complex:
        return "complex of " + toText(type.base());
    }
    return {};
}

} // namespace h5loupe::format
