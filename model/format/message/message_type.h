#pragma once

#include "model/format/core/field_name.h"

#include <cstdint>

namespace h5loupe::format
{

/// Specification IV.A.3. A file may hold any other number too.
enum class MessageType : std::uint16_t {
    Nil = 0x00,
    Dataspace = 0x01,
    LinkInfo = 0x02,
    Datatype = 0x03,
    OldFillValue = 0x04,
    FillValue = 0x05,
    Link = 0x06,
    ExternalFiles = 0x07,
    Layout = 0x08,
    Bogus = 0x09,
    GroupInfo = 0x0a,
    FilterPipeline = 0x0b,
    Attribute = 0x0c,
    Comment = 0x0d,
    OldModificationTime = 0x0e,
    SharedMessageTable = 0x0f,
    Continuation = 0x10,
    SymbolTable = 0x11,
    ModificationTime = 0x12,
    FanOuts = 0x13,
    DriverInfo = 0x14,
    AttributeInfo = 0x15,
    ReferenceCount = 0x16,
    FileSpaceInfo = 0x17,
    CacheImage = 0x18,
};

struct MessageInfo {
    MessageType type;
    FieldName name;
    const char* explanation;
    bool mayBeShared = false;
};

const MessageInfo& infoOf(MessageType type);

/// Only libhdf5's own test builds know the bogus message.
constexpr bool isKnownToLibrary(MessageType type)
{
    return type <= MessageType::CacheImage && type != MessageType::Bogus;
}

/// "dataspace", "link info".
inline std::string nameOf(MessageType type)
{
    return infoOf(type).name.label();
}

} // namespace h5loupe::format
