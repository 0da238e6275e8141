#pragma once

#include "model/format/core/load.h"
#include "model/format/message/link_messages.h"
#include "model/format/message/message_type.h"

namespace h5loupe::format
{

struct MessageHeader {
    MessageType type = MessageType::Nil;
    /// The body only says where the message is.
    bool isShared = false;
    /// A library that does not know the message has written to the file since, so it may be out of date.
    bool wasUnknown = false;
    /// An attribute's place in the order of creation; 0 where none is kept.
    std::uint16_t order = 0;
};

using VisitMessage = std::function<void(const MessageHeader&, Cursor& body)>;

struct HeaderChunk {
    Status status;
    Block block;
};

/// Specification IV.A.1. A continuation's context gives its size as count, and the header's version and flags as depth
/// and position.
struct ObjectHeader {
    /// Where version 2 keeps its times, if it has them.
    static constexpr std::size_t timesStart = 6;
    static constexpr std::size_t timesEnd = 22;

    std::uint8_t version = 0;
    bool hasTimes = false;
    /// The header itself, then each continuation.
    std::vector<HeaderChunk> chunks;
    Ordering attributeOrdering = Ordering::None;

    const Status& status() const { return chunks.front().status; }
};

/// What to read ahead for a header whose size is not known yet. Most are smaller.
inline constexpr std::uint64_t likelyHeaderBytes = 512;

/// Visits each message but the nil and continuation ones. With a recorder it reads only the chunk that `ref` names;
/// without, all that follow it too. Fills `header`, whose memory a walk reuses.
void readObjectHeader(Reader& reader, const StructureRef& ref, ObjectHeader& header, const VisitMessage& visit,
                      Recorder* recorder = nullptr);

} // namespace h5loupe::format
