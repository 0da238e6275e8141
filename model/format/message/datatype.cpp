#include "model/format/message/datatype.h"

#include "model/base/enum_table.h"
#include "model/base/text.h"
#include "model/format/core/dimensions.h"
#include "model/format/message/repeated_name.h"

#include <fmt/format.h>

#include <numeric>

namespace h5loupe::format
{
namespace
{

constexpr std::array typeClassNames{"integer",  "float",     "time", "string",          "bitfield", "opaque",
                                    "compound", "reference", "enum", "variable-length", "array",    "complex"};

void decodeType(Cursor& cursor, Datatype& type, unsigned nesting);

void addMember(Datatype& type, TypeMember member)
{
    type.version = std::max(type.version, member.type.version);
    type.usesGlobalHeap |= member.type.usesGlobalHeap;
    type.holdsReferences |= member.type.holdsReferences;
    type.members.push_back(std::move(member));
}

void decodeBase(Cursor& cursor, Datatype& type, unsigned nesting)
{
    const auto group = cursor.group("base_type", "The type of each part.");
    TypeMember base;
    decodeType(cursor, base.type, nesting + 1);
    addMember(type, std::move(base));
}

void decodePrecision(Cursor& cursor, Datatype& type)
{
    type.precision = cursor.u16("precision", "The number of bits that count.");
    if (type.precision == 0)
        cursor.flag(FaultCode::OutOfRange, "a number has a precision of 0 bits");
    if (std::uint64_t{type.bitOffset} + type.precision > std::uint64_t{type.size} * 8) {
        cursor.fail(FaultCode::OutOfRange,
                    fmt::format("a number of {} claims bits {} to {}", countOf(type.size, "byte"), type.bitOffset,
                                type.bitOffset + type.precision - 1));
    }
}

void decodeBitRange(Cursor& cursor, Datatype& type)
{
    type.bitOffset = cursor.u16("bit_offset", "The first bit that counts.");
    decodePrecision(cursor, type);
}

void decodeFloat(Cursor& cursor, Datatype& type)
{
    decodeBitRange(cursor, type);
    type.exponentAt = cursor.u8("exponent_location", "The exponent's lowest bit.");
    type.exponentBits = cursor.u8("exponent_size", "The bits of the exponent.");
    type.mantissaAt = cursor.u8("mantissa_location", "The mantissa's lowest bit.");
    type.mantissaBits = cursor.u8("mantissa_size", "The bits of the mantissa.");
    const std::uint64_t top = std::max(type.exponentAt + type.exponentBits, type.mantissaAt + type.mantissaBits);
    const unsigned signAt = type.bits >> 8 & 0xff;
    const auto meets = [](unsigned at, unsigned bits, unsigned otherAt, unsigned otherBits) {
        return at < otherAt + otherBits && otherAt < at + bits;
    };
    if (std::max<std::uint64_t>(top, signAt + 1) > std::uint64_t{type.size} * 8) {
        cursor.fail(FaultCode::OutOfRange, "a float's sign, exponent or mantissa lies outside it");
    } else if (type.exponentBits == 0 || type.mantissaBits == 0) {
        cursor.flag(FaultCode::OutOfRange, "a float has no exponent or no mantissa");
    } else if (meets(type.exponentAt, type.exponentBits, type.mantissaAt, type.mantissaBits) ||
               meets(signAt, 1, type.exponentAt, type.exponentBits) ||
               meets(signAt, 1, type.mantissaAt, type.mantissaBits)) {
        cursor.flag(FaultCode::OutOfRange, "a float's sign, exponent and mantissa overlap");
    }
    type.exponentBias = cursor.u32("exponent_bias", "Subtracted from the stored exponent.");
}

void checkMembersApart(Cursor& cursor, const Datatype& compound)
{
    const auto runsInto = [](const TypeMember& member, const TypeMember& next) {
        return member.offset + member.type.size > next.offset;
    };
    if (std::ranges::adjacent_find(compound.members, runsInto) == compound.members.end())
        return;
    std::vector<std::reference_wrapper<const TypeMember>> byOffset(compound.members.begin(), compound.members.end());
    std::ranges::stable_sort(byOffset, {}, [](const TypeMember& member) { return member.offset; });
    if (const auto pair = std::ranges::adjacent_find(byOffset, runsInto); pair != byOffset.end()) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("the members \"{}\" and \"{}\" of a compound overlap",
                                                       printable(pair[0].get().name), printable(pair[1].get().name)));
    }
}

void decodeCompound(Cursor& cursor, Datatype& type, unsigned nesting)
{
    const unsigned version = type.version;
    for (unsigned index = 0; index < (type.bits & 0xffff) && cursor.ok(); ++index) {
        const auto group = cursor.group("member", "One field of the compound.", index);
        TypeMember member;
        member.name = cursor.terminatedText("name", "The field's name.", version < 3 ? 8 : 1);
        member.offset = cursor.number(version < 3 ? 4 : bytesToHold(type.size), "offset", "Where the field starts.");
        Dimensions shape;
        if (version == 1) {
            const std::uint8_t rank = cursor.u8("rank", "Above 0, the field is an array.");
            if (rank > 4)
                cursor.flag(FaultCode::OutOfRange, fmt::format("member \"{}\" has {} dimensions, and room for 4",
                                                               printable(member.name), rank));
            cursor.reserved(11);
            for (unsigned axis = 0; axis < 4; ++axis) {
                if (const std::uint32_t size = cursor.u32({"dimension_size", "size"}, "The extent of one dimension.");
                    axis < rank)
                    shape.append(size);
            }
        }
        {
            const auto typeGroup = cursor.group("type", "The field's type.");
            decodeType(cursor, member.type, nesting + 1);
        }
        const std::uint64_t size = cappedProduct(shape.product(), member.type.size);
        if (cappedSum(member.offset, size) > type.size)
            cursor.fail(FaultCode::OutOfRange,
                        fmt::format("member \"{}\" ends past its compound", printable(member.name)));
        if (shape.product() == 0)
            cursor.flag(FaultCode::OutOfRange,
                        fmt::format("member \"{}\" is an array of no elements", printable(member.name)));
        if (!shape.empty()) {
            Datatype array{TypeClass::Array, 1, 0, static_cast<std::uint32_t>(size)};
            array.arrayShape.assign(shape.begin(), shape.end());
            addMember(array, {.type = std::move(member.type)});
            member.type = std::move(array);
        }
        cursor.summarise([&] { return fmt::format("{}: {}", printable(member.name), toText(member.type)); });
        addMember(type, std::move(member));
    }
    checkMembersApart(cursor, type);
    if (const auto twice = findRepeatedName(type.members, &TypeMember::name))
        cursor.flag(FaultCode::OutOfRange, fmt::format("a compound has two members named \"{}\"", printable(*twice)));
}

void decodeEnumeration(Cursor& cursor, Datatype& type, unsigned nesting)
{
    decodeBase(cursor, type, nesting);
    // As in libhdf5, a base type of a later version has raised the enum's own.
    const std::size_t alignment = type.version < 3 ? 8 : 1;
    if (type.size != type.base().size) {
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("an enum has {}, and its base type {}", countOf(type.size, "byte"), type.base().size));
    }
    for (unsigned index = 0; index < (type.bits & 0xffff) && cursor.ok(); ++index) {
        type.enumerators.emplace_back(cursor.terminatedText("name", "The name of one value.", alignment), Bytes());
        if (type.enumerators.back().first.empty())
            cursor.flag(FaultCode::OutOfRange, "an enum has a value with no name");
    }
    for (auto& enumerator : type.enumerators) {
        enumerator.second = cursor.bytes(type.base().size, "value", "The value that one name stands for.");
        cursor.explain([&] { return printable(enumerator.first); });
    }
}

void decodeArray(Cursor& cursor, Datatype& type, unsigned nesting)
{
    const std::uint8_t rank = cursor.u8("rank", "The number of dimensions.");
    if (rank > limits::rank)
        cursor.flag(FaultCode::Limit,
                    fmt::format("an array has {} dimensions, and the limit is {}", rank, limits::rank));
    if (type.version < 3)
        cursor.reserved(3);
    for (unsigned axis = 0; axis < rank && cursor.ok(); ++axis)
        type.arrayShape.push_back(cursor.u32({"dimension_size", "size"}, "The extent of one dimension."));
    if (type.version < 3)
        cursor.bytes(std::uint64_t{4} * rank, "permutation", "An order of dimensions that no library uses.");
    decodeBase(cursor, type, nesting);
    const std::uint64_t needed =
        std::accumulate(type.arrayShape.begin(), type.arrayShape.end(), std::uint64_t{type.base().size}, cappedProduct);
    if (needed != type.size) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("an array has {}, and its elements need {}",
                                                       countOf(type.size, "byte"), formatCount(needed)));
    }
}

void checkTextBits(Cursor& cursor, std::uint32_t bits)
{
    if (const unsigned padding = bits & 0xf; padding > 2)
        cursor.flag(FaultCode::OutOfRange, fmt::format("a string has padding {}, and only 0 to 2 exist", padding));
    else if ((bits >> 4 & 0xf) > 1)
        cursor.flag(FaultCode::OutOfRange, "a string is neither ASCII nor UTF-8");
}

void checkReferenceBits(Cursor& cursor, std::uint32_t bits)
{
    const unsigned kind = bits & 0xf;
    const unsigned version = bits >> 4 & 0xf;
    if (kind > 4 || (kind > 1 && version != 1))
        cursor.flag(FaultCode::Unsupported, fmt::format("a reference has type {} and version {}", kind, version));
}

void checkClassBits(Cursor& cursor, const Datatype& type)
{
    switch (type.typeClass) {
    case TypeClass::Float:
        if ((type.bits >> 4 & 3) == 3)
            cursor.flag(FaultCode::OutOfRange, "a float has normalisation 3, and only 0 to 2 exist");
        else if (type.version >= 3 && (type.bits & 0x41) == 0x40)
            cursor.flag(FaultCode::OutOfRange, "a float has byte order 2, and only 0, 1 and 3 exist");
        break;
    case TypeClass::String:
        checkTextBits(cursor, type.bits);
        break;
    case TypeClass::Opaque:
        if (type.bits % 8 != 0)
            cursor.flag(FaultCode::OutOfRange, "the length of an opaque type's tag is no multiple of 8");
        break;
    case TypeClass::Compound:
        if ((type.bits & 0xffff) == 0)
            cursor.flag(FaultCode::OutOfRange, "a compound has no members");
        break;
    case TypeClass::Enumeration:
        if ((type.bits & 0xffff) == 0)
            cursor.flag(FaultCode::OutOfRange, "an enum has no values");
        break;
    case TypeClass::Reference:
        checkReferenceBits(cursor, type.bits);
        break;
    case TypeClass::VariableLength:
        if ((type.bits & 0xf) > 1)
            cursor.flag(FaultCode::OutOfRange, "a variable-length type is neither a sequence nor a string");
        else if (type.isVariableString())
            checkTextBits(cursor, type.bits >> 4);
        break;
    case TypeClass::Complex:
        if (type.bits != 1)
            cursor.flag(FaultCode::Unsupported, "a complex number is not a real and an imaginary part of one type");
        break;
    default:
        break;
    }
}

/// The two older kinds hold an address, which some releases store in 8 bytes whatever the file's width.
void decodeReference(Cursor& cursor, Datatype& type)
{
    type.usesGlobalHeap = !type.isObjectAddress();
    type.holdsReferences = true;
    const unsigned indexBytes = type.isObjectAddress() ? 0 : 4;
    if ((type.bits & 0xf) <= 1 && !isAnyOf(type.size - indexBytes, 8U, unsigned{cursor.widths().address})) {
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("a reference has {}, and its kind needs {}", countOf(type.size, "byte"),
                                cursor.widths().address + indexBytes));
    }
}

void decodeType(Cursor& cursor, Datatype& type, unsigned nesting)
{
    const std::uint8_t classAndVersion = cursor.u8("class_and_version", "The class is in the low four bits.");
    const unsigned typeClass = classAndVersion & 0xf;
    type.version = classAndVersion >> 4;
    if (type.version < 1 || type.version > 5 || typeClass >= typeClassNames.size() ||
        (static_cast<TypeClass>(typeClass) == TypeClass::Complex && type.version < 5)) {
        cursor.fail(FaultCode::Unsupported,
                    fmt::format("a datatype has class {} and version {}", typeClass, type.version));
    } else if (nesting > limits::typeNesting) {
        cursor.fail(FaultCode::Limit, fmt::format("a datatype is nested deeper than {} levels", limits::typeNesting));
    }
    if (!cursor.ok())
        return;
    type.typeClass = static_cast<TypeClass>(typeClass);
    cursor.explain([&] { return fmt::format("{}, version {}", typeClassNames[typeClass], type.version); });
    type.bits = cursor.flags(3, "class_bits", "Byte order, sign, padding or member count, by class.", {});
    checkClassBits(cursor, type);
    type.size = cursor.u32("size", "The bytes that one element takes.");
    if (type.size == 0)
        cursor.flag(FaultCode::OutOfRange, "a datatype has size 0");

    switch (type.typeClass) {
    case TypeClass::Integer:
    case TypeClass::Bitfield:
        decodeBitRange(cursor, type);
        break;
    case TypeClass::Float:
        decodeFloat(cursor, type);
        break;
    case TypeClass::Time:
        decodePrecision(cursor, type);
        break;
    case TypeClass::String:
        break;
    case TypeClass::Opaque:
        type.tag = cursor.text(type.bits & 0xff, "tag", "The writer's word for what the bytes are.");
        break;
    case TypeClass::Compound:
        decodeCompound(cursor, type, nesting);
        break;
    case TypeClass::Reference:
        decodeReference(cursor, type);
        break;
    case TypeClass::Enumeration:
        decodeEnumeration(cursor, type, nesting);
        break;
    case TypeClass::VariableLength:
        type.usesGlobalHeap = true;
        decodeBase(cursor, type, nesting);
        if (type.isVariableString() &&
            (type.base().size != 1 || !isAnyOf(type.base().typeClass, TypeClass::Integer, TypeClass::String)))
            cursor.flag(FaultCode::OutOfRange, "a string's characters are not of an integer type of 1 byte");
        break;
    case TypeClass::Array:
        decodeArray(cursor, type, nesting);
        break;
    case TypeClass::Complex:
        decodeBase(cursor, type, nesting);
        if (type.size != std::uint64_t{2} * type.base().size)
            cursor.flag(FaultCode::OutOfRange, fmt::format("a complex number has {}, and each of its two parts {}",
                                                           countOf(type.size, "byte"), type.base().size));
        break;
    }
    if (cursor.ok())
        cursor.summarise([&] { return toText(type); });
}

} // namespace

const Datatype& Datatype::base() const
{
    return members.front().type;
}

Datatype decodeDatatype(Cursor& cursor)
{
    Datatype type;
    const Bytes rest = cursor.rest();
    decodeType(cursor, type, 0);
    type.encoded = rest.first(rest.size() - cursor.remaining());
    return type;
}

} // namespace h5loupe::format
