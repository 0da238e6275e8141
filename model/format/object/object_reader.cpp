#include "model/format/object/object_reader.h"

#include "model/format/object/message_agreement.h"

namespace h5loupe::format
{
namespace
{

/// The first offset from `offset` on at which two blocks of one size differ, or else that size.
std::size_t nextDifference(Bytes one, Bytes other, std::size_t offset)
{
    for (; offset + 8 <= one.size(); offset += 8) {
        if (const std::uint64_t bits = littleEndian(one.subspan(offset, 8)) ^ littleEndian(other.subspan(offset, 8)))
            return offset + static_cast<std::size_t>(std::countr_zero(bits)) / 8;
    }
    while (offset < one.size() && one[offset] == other[offset])
        ++offset;
    return offset;
}

} // namespace

void ObjectReader::read(const StructureRef& ref)
{
    if (m_model.empty() || !readDifferences(ref))
        readWhole(ref);
}

void ObjectReader::readWhole(const StructureRef& ref)
{
    m_model = {};
    m_messages.clear();
    clearMessages(m_object);
    const MessageSource source{m_shared, m_object.namedTypes};
    readObjectHeader(m_shared.reader(), ref, m_object.header, [&](const MessageHeader& message, Cursor& body) {
        if (const std::vector<HeaderChunk>& chunks = m_object.header.chunks; chunks.size() == 1) {
            const std::size_t start = body.here().value - chunks.front().block.location.value;
            m_messages.push_back({message, start, start + body.remaining(), message.type == MessageType::Link});
        }
        decodeMessage(source, message, body, m_object);
    });
    checkMessagesAgree(m_object);
    if (mayServeAsModel()) {
        m_model = m_object.header.chunks.front().block.bytes;
        m_namedTypes = m_object.namedTypes.size();
    }
}

bool ObjectReader::mayServeAsModel() const
{
    const Status& status = m_object.header.status();
    if (m_object.header.chunks.size() > 1 || status.fault || status.ref.kind != StructureKind::ObjectHeader ||
        m_object.attributes.size() != m_object.attributeMessages)
        return false;
    // Of two messages of one type the second wins, which it would not if only the first were decoded again.
    std::uint32_t met = 0;
    return std::ranges::all_of(m_messages, [&](const Message& message) {
        if (isAnyOf(message.header.type, MessageType::Attribute, MessageType::Link))
            return !message.header.isShared;
        const std::uint32_t bit = 1U << (static_cast<unsigned>(message.header.type) % 32);
        return (std::exchange(met, met | bit) & bit) == 0;
    });
}

bool ObjectReader::readDifferences(const StructureRef& ref)
{
    HeaderChunk& chunk = m_object.header.chunks.front();
    if (chunk.status.fault || ref.kind != StructureKind::ObjectHeader)
        return false;
    // A smaller header may end before bytes that cannot be read, so nothing is fetched on a guess.
    const Block* window = m_shared.reader().windowWithoutFailure({ref.address, m_model.size()});
    if (!window)
        return false;
    if (chunk.block.storage != window->storage) {
        if (!m_object.modelStorage)
            m_object.modelStorage = chunk.block.storage;
        chunk.block.storage = window->storage;
    }
    chunk.block.bytes = window->bytes.subspan(ref.address.value - window->location.value, m_model.size());
    chunk.block.location = ref.address;
    chunk.status.ref = ref;
    m_object.namedTypes.resize(m_namedTypes);
    if (!decodeDifferences(chunk) ||
        (m_object.header.version == 2 && !checksumHolds(chunk.block.bytes, Framing::endingInChecksum(m_model.size()))))
        return false;
    checkMessagesAgree(m_object);
    return true;
}

bool ObjectReader::decodeDifferences(HeaderChunk& chunk)
{
    const Bytes bytes = chunk.block.bytes;
    std::size_t difference = nextDifference(m_model, bytes, 0);
    if (m_object.header.hasTimes && difference >= ObjectHeader::timesStart && difference < ObjectHeader::timesEnd)
        difference = nextDifference(m_model, bytes, ObjectHeader::timesEnd);

    m_object.links.clear();
    auto attribute = m_object.attributes.begin();
    for (Message& message : m_messages) {
        if (difference < (message.header.isShared ? message.end : message.start))
            return false;
        const bool differs = difference < message.end;
        if (message.header.type == MessageType::Attribute) {
            const std::size_t values = message.start + attribute->valuesOffset;
            if (difference < values)
                return false;
            attribute->values = bytes.subspan(values, attribute->values.size());
            attribute->holder = chunk.status.ref;
            attribute->bytes.start = chunk.block.location + message.start;
            ++attribute;
        } else if (differs || message.isReplaced) {
            message.isReplaced = true;
            Cursor body(bytes.subspan(message.start, message.end - message.start), chunk.block.location + message.start,
                        chunk.status, m_shared.reader().widths());
            decodeMessage({m_shared, m_object.namedTypes}, message.header, body, m_object);
            if (chunk.status.fault)
                return false;
        }
        if (differs)
            difference = nextDifference(m_model, bytes, message.end);
    }
    const std::size_t checksumBytes = m_object.header.version == 2 ? 4 : 0;
    return difference + checksumBytes >= bytes.size();
}

} // namespace h5loupe::format
