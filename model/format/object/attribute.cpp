#include "model/format/object/attribute.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{

AttributeMessage decodeAttribute(Cursor& cursor, const MessageSource& source)
{
    const std::size_t messageBytes = cursor.remaining();
    const ByteRange bytes{cursor.here(), cursor.here().isDefined() ? messageBytes : 0};
    const std::uint8_t version = cursor.version(1, 3);
    const auto padded = [&](std::uint64_t size) { return version == 1 ? roundUpToEight(size) : size; };
    const std::uint32_t flags =
        version == 1 ? cursor.u8("flags", "Unused in this version.")
                     : cursor.knownFlags("Says which parts are shared.", {"datatype shared", "dataspace shared"});
    const std::uint16_t nameBytes = cursor.u16("name_size", "The bytes of the name, with its closing zero.");
    const std::uint16_t typeBytes = cursor.u16("datatype_size", "The bytes of the datatype.");
    const std::uint16_t spaceBytes = cursor.u16("dataspace_size", "The bytes of the dataspace.");
    const bool isUtf8 =
        version >= 3 && cursor.choice("character_set", "The encoding of the name.", {"ASCII", "UTF-8"}) == 1;
    const std::size_t namedBefore = source.namedTypes.size();

    const auto decodePart = [&](MessageType type, unsigned sharedBit, std::uint64_t size, const char* explanation,
                                const auto& decode) {
        const auto group = cursor.group(infoOf(type).name, explanation);
        Cursor part = cursor.part(size, infoOf(type).name);
        cursor.take(padded(size) - size, infoOf(type).name);
        return source.decode({type, version > 1 && (flags & sharedBit) != 0}, part, decode);
    };
    const std::string_view name = cursor.text(padded(nameBytes), "name", "The attribute's name.");
    if (name.size() + 1 != nameBytes) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("the name of its attribute \"{}\" takes {}, and claims {}",
                                                       printable(name), countOf(name.size() + 1, "byte"), nameBytes));
    }
    AttributeMessage attribute{
        version,
        name,
        decodePart(MessageType::Datatype, 1, typeBytes, "The type of each element.", decodeDatatype),
        decodePart(MessageType::Dataspace, 2, spaceBytes, "The shape of the value.", decodeDataspace),
        {},
        messageBytes - cursor.remaining(),
        cursor.ref(),
        bytes,
        source.namedTypeSince(namedBefore),
        isUtf8,
    };
    if (const std::uint32_t needed = 8U + cursor.widths().address;
        attribute.type && attribute.type->typeClass == TypeClass::VariableLength && attribute.type->size < needed) {
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("its attribute \"{}\" has variable-length values of {}, and each needs {}",
                                printable(name), countOf(attribute.type->size, "byte"), needed));
    }
    const std::uint64_t valueBytes = attribute.type && attribute.space
                                         ? cappedProduct(attribute.space->elements(), attribute.type->size)
                                         : cursor.remaining();
    attribute.values = cursor.bytes(valueBytes, "value", "The attribute's elements.");
    cursor.summarise([&] { return printable(attribute.name); });
    return attribute;
}

} // namespace h5loupe::format
