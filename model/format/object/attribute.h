#pragma once

#include "model/format/message/dataspace.h"
#include "model/format/message/datatype.h"
#include "model/format/object/shared_decoding.h"

namespace h5loupe::format
{

/// Specification IV.A.3.m. Its text and bytes point into the message.
struct AttributeMessage {
    std::uint8_t version = 0;
    std::string_view name;
    /// Nothing where they could not be decoded.
    std::optional<Datatype> type;
    std::optional<Dataspace> space;
    Bytes values;
    /// Where they start in the message.
    std::size_t valuesOffset = 0;
    StructureRef holder;
    ByteRange bytes;
    /// The header of its type, if that is a named one.
    Address namedType;
    bool isUtf8 = false;
    /// Its place in the order of creation, which its header or index knows; 0 where none is kept.
    std::uint32_t order = 0;
};

AttributeMessage decodeAttribute(Cursor& cursor, const MessageSource& source);

} // namespace h5loupe::format
