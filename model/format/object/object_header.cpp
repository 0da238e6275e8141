#include "model/format/object/object_header.h"

#include "model/base/text.h"
#include "model/format/core/limits.h"
#include "model/format/message/minor_messages.h"
#include "model/format/message/without_checksum.h"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace h5loupe::format
{
namespace
{

constexpr std::uint8_t tracksAttributeOrder = 0x04;
constexpr std::uint8_t storesPhaseChange = 0x10;
constexpr std::uint8_t storesTimes = 0x20;
constexpr std::size_t oldPrefixBytes = 16;
constexpr std::size_t longestPrefixBytes = 34;

/// 0 where the bytes end before it.
std::uint64_t numberAt(Bytes bytes, std::size_t offset, std::size_t width)
{
    return offset + width <= bytes.size() ? littleEndian(bytes.subspan(offset, width)) : 0;
}

void decodeMessageFlags(Cursor& cursor, MessageHeader& message)
{
    constexpr std::uint32_t shared = 0x02;
    constexpr std::uint32_t notToBeShared = 0x04;
    constexpr std::uint32_t neededForWriting = 0x08;
    constexpr std::uint32_t markIfUnknown = 0x10;
    constexpr std::uint32_t wasUnknown = 0x20;
    constexpr std::uint32_t shareable = 0x40;
    constexpr std::uint32_t neededForReading = 0x80;
    const std::uint32_t flags = cursor.flags(1, "message_flags", "How the message may be treated.",
                                             {"constant", "shared", "not to be shared", "needed for writing",
                                              "mark if unknown", "was unknown", "shareable", "needed for reading"});
    if ((flags & (shared | wasUnknown | shareable | neededForReading)) == 0) [[likely]]
        return;
    const auto has = [flags](std::uint32_t bits) { return (flags & bits) != 0; };
    if (has(neededForReading) && !isKnownToLibrary(message.type)) {
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("it holds a message of the unknown type {}, which is marked as needed for reading",
                                static_cast<unsigned>(message.type)));
    }
    message.isShared = has(shared) && infoOf(message.type).mayBeShared;
    message.wasUnknown = has(wasUnknown);
    if ((has(shared) && has(notToBeShared)) || (has(shared | shareable) && !infoOf(message.type).mayBeShared) ||
        (has(wasUnknown) && (has(neededForWriting) || !has(markIfUnknown)))) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("its {} message has the flags {:#04x}, which it cannot have",
                                                       nameOf(message.type), flags));
    }
}

class HeaderDecoder
{
public:
    HeaderDecoder(Reader& reader, ObjectHeader& header, const VisitMessage& visit, Recorder* recorder)
        : m_reader(reader), m_header(header), m_visit(visit), m_recorder(recorder)
    {
    }

    void read(const StructureRef& ref)
    {
        m_header.chunks.clear();
        m_header.attributeOrdering = Ordering::None;
        m_header.hasTimes = false;
        m_header.chunks.push_back({{ref}});
        if (ref.kind == StructureKind::ObjectHeader)
            readFirstChunk(m_header.chunks.back());
        else
            readContinuation(m_header.chunks.back());
        for (std::size_t next = 0; next < m_continuations.size() && !m_recorder && !m_reader.isStopped(); ++next) {
            m_header.chunks.push_back({{m_continuations[next]}});
            readContinuation(m_header.chunks.back());
        }
        // Zeros read as nil messages, so only the count shows that they have replaced real ones.
        if (m_zeroedChunk && m_messagesMet < m_messagesStored && !m_recorder) {
            HeaderChunk& chunk = m_header.chunks[*m_zeroedChunk];
            chunk.status.fail(FaultCode::Signature, fmt::format("found zeros in place of {}",
                                                                countOf(m_messagesStored - m_messagesMet, "message")));
            chunk.status.fault->isZeroed = littleEndian(chunk.block.part(0, 8).bytes) == 0;
        } else if (m_messagesInFirstChunk > m_messagesStored) {
            // No more can be asked of the count, which old libraries got wrong across continuations.
            m_header.chunks.front().status.fail(
                FaultCode::OutOfRange, fmt::format("it counts {}, and holds {}, which newer libhdf5 refuses",
                                                   countOf(m_messagesStored, "message"), m_messagesInFirstChunk));
        }
    }

private:
    void readFirstChunk(HeaderChunk& chunk)
    {
        const Block start = m_reader.read({chunk.status.ref.address, longestPrefixBytes});
        const std::string_view text = asText(start.bytes);
        // Version 1 has no signature, so a header is taken for version 2 if it is one byte short of being one.
        const bool isNew = text.starts_with("OH") || (text.size() >= 4 && text.substr(2, 2) == "DR");
        m_header.version = isNew ? 2 : 1;
        if (isNew)
            readNewHeader(chunk, start);
        else
            readOldHeader(chunk, start);
    }

    void readOldHeader(HeaderChunk& chunk, const Block& start)
    {
        Status& status = chunk.status;
        const bool isHeader = !start.bytes.empty() && start.bytes[0] == 1;
        const std::uint64_t size = isHeader ? numberAt(start.bytes, 8, 4) : 0;
        chunk.block = load(m_reader, status, {.size = oldPrefixBytes + size, .hasSignature = false}, m_recorder);
        if (!isHeader) {
            const bool isZeroed = std::ranges::all_of(start.bytes, [](std::uint8_t byte) { return byte == 0; });
            status.isReadable = false;
            status.fail(FaultCode::Signature,
                        fmt::format("found {} where the signature OHDR or the version 1 should be",
                                    isZeroed ? "zeros" : toHex(start.part(0, 4).bytes)));
            status.fault->isZeroed = isZeroed && !start.bytes.empty();
            return;
        }
        Cursor cursor(chunk.block, status, m_reader.widths(), m_recorder);
        cursor.version(1, 1);
        cursor.reserved(1);
        m_messagesStored = cursor.u16("message_count", "The messages in the header and its continuations.");
        cursor.u32("reference_count", "The number of hard links to the object.");
        cursor.u32("header_size", "The bytes of messages that follow.");
        if (m_messagesStored == 0 || size < 8)
            cursor.fail(FaultCode::Signature, "it holds no message, so it is not an object header");
        cursor.reserved(4);
        status.isReadable = cursor.ok();
        decodeMessages(cursor, cursor.remaining());
        m_messagesInFirstChunk = m_messagesMet + m_zeroMessages;
    }

    void readNewHeader(HeaderChunk& chunk, const Block& start)
    {
        m_flags = static_cast<std::uint8_t>(numberAt(start.bytes, 5, 1));
        const std::size_t sizeAt =
            6 + ((m_flags & storesTimes) != 0 ? 16 : 0) + ((m_flags & storesPhaseChange) != 0 ? 4 : 0);
        const std::size_t sizeBytes = std::size_t{1} << (m_flags & 3);
        const std::uint64_t size = numberAt(start.bytes, sizeAt, sizeBytes);
        chunk.block = load(m_reader, chunk.status, Framing::endingInChecksum(cappedSum(size, sizeAt + sizeBytes + 4)),
                           m_recorder);
        if (!chunk.status.isReadable)
            return;

        Cursor cursor(chunk.block, chunk.status, m_reader.widths(), m_recorder);
        cursor.signature();
        cursor.version(2, 2);
        m_flags = static_cast<std::uint8_t>(cursor.knownFlags(
            "Says which fields follow, and how wide the size is.",
            {nullptr, nullptr, "attribute order tracked", "attribute order indexed", "attribute thresholds", "times"}));
        m_header.attributeOrdering = orderingOf(m_flags / tracksAttributeOrder);
        m_header.hasTimes = (m_flags & storesTimes) != 0;
        if (m_header.hasTimes) {
            constexpr std::array<FieldName, 4> times{"access_time", "modification_time", "change_time", "birth_time"};
            for (const FieldName name : times) {
                const std::uint32_t seconds = cursor.u32(name, "Seconds since 1970.");
                cursor.explain([&] { return timeText(seconds); });
            }
        }
        if ((m_flags & storesPhaseChange) != 0) {
            const std::uint16_t most =
                cursor.u16("most_compact_attributes", "With more attributes than this, they move to a heap.");
            const std::uint16_t fewest =
                cursor.u16("fewest_dense_attributes", "With fewer attributes than this, they move back to the header.");
            if (fewest > most) {
                cursor.flag(FaultCode::OutOfRange,
                            fmt::format("its attributes move to a heap above {}, and back below {}", most, fewest));
            }
        }
        cursor.number(sizeBytes, "header_size", "The bytes of messages that follow.");
        decodeMessages(cursor, size);
        cursor.checksum();
    }

    void readContinuation(HeaderChunk& chunk)
    {
        const StructureContext& context = chunk.status.ref.context;
        m_header.version = static_cast<std::uint8_t>(context.depth);
        m_flags = static_cast<std::uint8_t>(context.position);
        const bool isNew = m_header.version == 2;
        const Framing framing =
            isNew ? Framing::endingInChecksum(context.count) : Framing{.size = context.count, .hasSignature = false};
        chunk.block = load(m_reader, chunk.status, framing, m_recorder);
        if (!chunk.status.isReadable)
            return;
        Cursor cursor(chunk.block, chunk.status, m_reader.widths(), m_recorder);
        if (isNew)
            cursor.signature();
        decodeMessages(cursor, context.count - (isNew ? 8 : 0));
        if (isNew)
            cursor.checksum();
    }

    void decodeMessages(Cursor& chunk, std::uint64_t size)
    {
        Cursor cursor = chunk.part(std::min<std::uint64_t>(size, chunk.remaining()), "messages");
        const bool isNew = m_header.version == 2;
        const bool hasOrder = isNew && (m_flags & tracksAttributeOrder) != 0;
        const std::size_t prefixBytes = !isNew ? 8 : hasOrder ? 6 : 4;
        const std::size_t typeBytes = isNew ? 1 : 2;
        // A writer joins a gap to a nil message, and version 1 has none at all.
        bool mayHaveGap = isNew;
        while (cursor.remaining() >= prefixBytes) {
            const Bytes rest = cursor.rest();
            if (!isNew && rest.size() >= 16 && littleEndian(rest.first(8)) == 0 &&
                littleEndian(rest.subspan(8, 8)) == 0) {
                m_zeroedChunk = m_zeroedChunk.value_or(m_header.chunks.size() - 1);
                const auto zeros = std::ranges::find_if(rest, std::identity()) - rest.begin();
                cursor.bytes(static_cast<std::size_t>(zeros) / 8 * 8, "zeros", "They read as nil messages of no size.");
                m_zeroMessages += static_cast<std::size_t>(zeros) / 8;
                continue;
            }
            ++m_messagesMet;
            MessageHeader message{static_cast<MessageType>(isNew ? rest[0] : rest[0] | rest[1] << 8)};
            const MessageInfo& info = infoOf(message.type);
            const auto group = cursor.group(info.name, info.explanation);
            cursor.number(typeBytes, "message_type", "The number of this kind of message.");
            if (!isNew && message.type == MessageType::ReferenceCount)
                cursor.flag(FaultCode::OutOfRange, "it holds a reference count message, which version 1 cannot have");
            const std::uint16_t bodyBytes = cursor.u16("message_size", "The bytes of the message's body.");
            if (bodyBytes > cursor.remaining() - (prefixBytes - typeBytes - 2) || (!isNew && bodyBytes % 8 != 0)) {
                cursor.fail(FaultCode::OutOfRange, fmt::format("its {} message claims {}, which does not fit",
                                                               info.name.label(), countOf(bodyBytes, "byte")));
                return;
            }
            decodeMessageFlags(cursor, message);
            if (hasOrder)
                message.order = cursor.u16("creation_order", "An attribute's place in the order of creation.");
            if (!isNew)
                cursor.reserved(3);
            Cursor body = cursor.part(bodyBytes, "message");
            if (message.type == MessageType::Continuation)
                decodeContinuation(body);
            else if (message.type == MessageType::Nil)
                mayHaveGap = false;
            else if (isNew || !isKnownToLibrary(message.type))
                m_visit(message, body);
            else
                visitWithoutChecksum(message, body);
            body.unused();
        }
        if (const Bytes gap = cursor.bytes(cursor.remaining(), "gap", "Too small for a message.");
            !gap.empty() && !mayHaveGap) {
            cursor.flag(FaultCode::OutOfRange, fmt::format("its messages leave {} over, which newer libhdf5 refuses",
                                                           countOf(gap.size(), "byte")));
        }
    }

    void visitWithoutChecksum(const MessageHeader& message, Cursor& body)
    {
        std::optional<Fault>& fault = m_header.chunks.back().status.fault;
        if (fault && !fault->isDamage()) [[unlikely]] {
            // An unknown message before this one, which libhdf5 ignores, must not hide this one's fault.
            std::optional<Fault> earlier = std::exchange(fault, std::nullopt);
            visitWithoutChecksum(message, body);
            if (!fault)
                fault = std::move(earlier);
            return;
        }
        m_visit(message, body);
        if (fault) [[unlikely]]
            judgeWithoutChecksum(*fault);
    }

    void decodeContinuation(Cursor& cursor)
    {
        const Address address = cursor.address("address", "Where the header goes on.");
        const std::uint64_t size = cursor.length("length", "The bytes that it takes there.");
        const StructureRef next{
            StructureKind::ObjectHeaderContinuation,
            address,
            {.owner = cursor.ref().context.owner, .count = size, .position = m_flags, .depth = m_header.version}};
        cursor.summarise([&] { return toText(address); });
        cursor.linkGroup(next, true);
        m_continuedBytes = cappedSum(m_continuedBytes, size);
        if (size < 8 || !address.isDefined())
            cursor.fail(FaultCode::OutOfRange, phrase("it goes on for {} at {}", countOf(size, "byte"), address));
        else if (address == m_header.status().ref.address || !m_seen.insert(address).second)
            cursor.fail(FaultCode::Cycle, phrase("it goes on at {}, where it has been before", address));
        else if (m_continuations.size() >= limits::headerChunks)
            cursor.fail(FaultCode::Limit,
                        fmt::format("it has more than {} continuations", formatCount(limits::headerChunks)));
        else if (m_continuations.size() > 8 && m_continuedBytes / 2 > m_reader.end().value)
            cursor.fail(FaultCode::OutOfRange, "its continuations add up to more than the file holds");
        if (cursor.ok())
            m_continuations.push_back(next);
    }

    Reader& m_reader;
    ObjectHeader& m_header;
    const VisitMessage& m_visit;
    Recorder* m_recorder;
    std::uint8_t m_flags = 0;
    std::vector<StructureRef> m_continuations;
    std::set<Address> m_seen;
    std::uint64_t m_continuedBytes = 0;
    /// Version 1 only.
    std::uint64_t m_messagesStored = 0;
    std::uint64_t m_messagesMet = 0;
    std::uint64_t m_zeroMessages = 0;
    std::uint64_t m_messagesInFirstChunk = 0;
    std::optional<std::size_t> m_zeroedChunk;
};

} // namespace

void readObjectHeader(Reader& reader, const StructureRef& ref, ObjectHeader& header, const VisitMessage& visit,
                      Recorder* recorder)
{
    HeaderDecoder(reader, header, visit, recorder).read(ref);
}

} // namespace h5loupe::format
