#pragma once

#include "model/format/core/cursor.h"
#include "model/format/core/object_kinds.h"

namespace h5loupe::format
{

/// Specification IV.A.3.g. Its text points into the message.
struct LinkMessage {
    std::string_view name;
    LinkKind kind = LinkKind::Hard;
    Address target;
    /// Of an external link.
    std::string_view file;
    /// Of a soft or external link.
    std::string_view path;

    /// "/path" or "file.h5:/path", in the file's own bytes.
    std::string destination() const;
};

LinkMessage decodeLink(Cursor& cursor);

/// Where links or attributes go once there are too many for the header. All are undefined until then.
struct DenseStorage {
    Address heap;
    Address nameIndex;
    Address orderIndex;
};

/// Specification IV.A.3.c and v.
DenseStorage decodeLinkInfo(Cursor& cursor);
DenseStorage decodeAttributeInfo(Cursor& cursor);

/// Specification IV.A.3.k.
void decodeGroupInfo(Cursor& cursor);

} // namespace h5loupe::format
