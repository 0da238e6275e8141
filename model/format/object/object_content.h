#pragma once

#include "model/format/btree1/symbol_table.h"
#include "model/format/message/file_messages.h"
#include "model/format/message/layout.h"
#include "model/format/message/link_messages.h"
#include "model/format/message/minor_messages.h"
#include "model/format/object/attribute.h"

namespace h5loupe::format
{

/// An object header with its messages decoded. It points into the SharedMessages that it was read with.
struct ObjectContent {
    ObjectHeader header;
    /// One bit for each type of message met, decoded or not.
    std::uint32_t messageTypes = 0;
    /// The header chunk in which each type was last met.
    std::array<std::uint32_t, 32> chunkOfType{};

    std::optional<Dataspace> dataspace;
    std::optional<Datatype> datatype;
    std::optional<Layout> layout;
    std::optional<FilterPipeline> filters;
    /// The header of its datatype, if that is a named one.
    Address namedType;
    Fill fill;
    std::string_view comment;
    std::optional<ExternalFiles> externalFiles;
    std::optional<SymbolTable> symbolTable;
    DenseStorage denseLinks;
    DenseStorage denseAttributes;
    /// Each with the header chunk that holds it.
    std::vector<std::pair<LinkMessage, std::size_t>> links;
    std::vector<AttributeMessage> attributes;
    /// Undecodable ones included.
    std::uint32_t attributeMessages = 0;
    std::vector<Address> namedTypes;
    FileMessages file;
    /// An earlier header, into which the messages point that are the same in this one. See ObjectReader.
    std::shared_ptr<const std::uint8_t[]> modelStorage;

    Address address() const { return header.status().ref.address; }
    bool has(MessageType type) const { return (messageTypes >> static_cast<unsigned>(type) & 1) != 0; }
    std::size_t chunkOf(MessageType type) const { return chunkOfType[static_cast<std::size_t>(type)]; }
    bool isChunked() const { return layout && layout->layoutClass == LayoutClass::Chunked; }
    /// The shape times the element size; nothing where either is lost.
    std::optional<std::uint64_t> valueBytes() const
    {
        return dataspace && datatype ? std::optional(cappedProduct(dataspace->elements(), datatype->size))
                                     : std::nullopt;
    }
    std::uint64_t contiguousBytes() const { return layout && layout->size ? *layout->size : valueBytes().value_or(0); }
};

ObjectKind kindOf(const ObjectContent& object);

void clearMessages(ObjectContent& object);
/// Adds a message of the header chunk that was read last.
void decodeMessage(const MessageSource& source, const MessageHeader& message, Cursor& body, ObjectContent& object);

/// Fills `object`, whose memory is reused. With a recorder, only the header chunk that `ref` names is read.
void readObject(SharedMessages& shared, const StructureRef& ref, ObjectContent& object, Recorder* recorder = nullptr);
ObjectContent readObject(SharedMessages& shared, const StructureRef& ref);

} // namespace h5loupe::format
