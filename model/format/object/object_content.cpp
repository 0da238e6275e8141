#include "model/format/object/object_content.h"

#include "model/base/text.h"
#include "model/format/object/message_agreement.h"

#include <fmt/format.h>

namespace h5loupe::format
{

void decodeMessage(const MessageSource& source, const MessageHeader& message, Cursor& body, ObjectContent& object)
{
    const std::size_t chunk = object.header.chunks.size() - 1;
    if (const auto bit = static_cast<unsigned>(message.type); bit < object.chunkOfType.size()) {
        object.messageTypes |= 1U << bit;
        object.chunkOfType[bit] = static_cast<std::uint32_t>(chunk);
    }
    switch (message.type) {
    case MessageType::Dataspace:
        source.decodeInto(object.dataspace, message, body, decodeDataspace);
        break;
    case MessageType::Datatype: {
        const std::size_t namedBefore = object.namedTypes.size();
        source.decodeInto(object.datatype, message, body, decodeDatatype);
        object.namedType = source.namedTypeSince(namedBefore);
        break;
    }
    case MessageType::Comment:
        object.comment = decodeComment(body);
        break;
    case MessageType::Layout:
        source.decodeInto(object.layout, message, body, decodeLayout);
        break;
    case MessageType::FilterPipeline:
        source.decodeInto(object.filters, message, body, decodeFilterPipeline);
        break;
    case MessageType::FillValue:
        object.fill = source.decode(message, body, decodeFillValue).value_or(Fill());
        break;
    case MessageType::OldFillValue:
        // libhdf5 reads it only where the new one is missing.
        if (const auto value = source.decode(message, body, decodeOldFillValue); !object.has(MessageType::FillValue))
            object.fill = value.value_or(Fill());
        break;
    case MessageType::ExternalFiles:
        source.decodeInto(object.externalFiles, message, body, decodeExternalFiles);
        break;
    case MessageType::SymbolTable:
        source.decodeInto(object.symbolTable, message, body, decodeSymbolTable);
        break;
    case MessageType::LinkInfo:
        object.denseLinks = decodeLinkInfo(body);
        break;
    case MessageType::AttributeInfo:
        object.denseAttributes = decodeAttributeInfo(body);
        break;
    case MessageType::GroupInfo:
        decodeGroupInfo(body);
        break;
    case MessageType::Link:
        if (const LinkMessage link = decodeLink(body); body.ok())
            object.links.emplace_back(link, chunk);
        break;
    case MessageType::Attribute:
        ++object.attributeMessages;
        if (auto attribute =
                source.decode(message, body, [&](Cursor& cursor) { return decodeAttribute(cursor, source); })) {
            attribute->order = message.order;
            object.attributes.push_back(std::move(*attribute));
        }
        break;
    case MessageType::FileSpaceInfo:
        if (message.wasUnknown) {
            body.bytes(body.remaining(), "out_of_date",
                       "Ignored, as a library that did not know it has written since.");
            break;
        }
        [[fallthrough]];
    default:
        source.decode(message, body, [&](Cursor& cursor) {
            const bool isKnown =
                decodeMinorMessage(message.type, cursor) || decodeFileMessage(message.type, cursor, object.file);
            if (!isKnown)
                cursor.fail(FaultCode::Unsupported,
                            fmt::format("it holds a message of type {}", static_cast<unsigned>(message.type)));
            return isKnown;
        });
    }
}

ObjectKind kindOf(const ObjectContent& object)
{
    if (object.has(MessageType::SymbolTable) || object.has(MessageType::LinkInfo))
        return ObjectKind::Group;
    if (object.has(MessageType::Dataspace) || object.has(MessageType::Layout))
        return ObjectKind::Dataset;
    return object.has(MessageType::Datatype) ? ObjectKind::Datatype : ObjectKind::Unknown;
}

void clearMessages(ObjectContent& object)
{
    object.messageTypes = 0;
    object.chunkOfType = {};
    object.dataspace.reset();
    object.datatype.reset();
    object.layout.reset();
    object.filters.reset();
    object.namedType = {};
    object.fill = {};
    object.comment = {};
    object.externalFiles.reset();
    object.symbolTable.reset();
    object.denseLinks = object.denseAttributes = {};
    object.links.clear();
    object.attributes.clear();
    object.attributeMessages = 0;
    object.namedTypes.clear();
    object.modelStorage.reset();
}

void readObject(SharedMessages& shared, const StructureRef& ref, ObjectContent& object, Recorder* recorder)
{
    clearMessages(object);
    const MessageSource source{shared, object.namedTypes};
    readObjectHeader(
        shared.reader(), ref, object.header,
        [&](const MessageHeader& message, Cursor& body) { decodeMessage(source, message, body, object); }, recorder);
    if (!recorder)
        checkMessagesAgree(object);
}

ObjectContent readObject(SharedMessages& shared, const StructureRef& ref)
{
    ObjectContent object;
    readObject(shared, ref, object);
    return object;
}

} // namespace h5loupe::format
