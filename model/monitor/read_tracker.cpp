#include "model/monitor/read_tracker.h"

#include "model/format/core/signature.h"

namespace h5loupe::monitor
{

using format::StructureKind;

namespace
{

constexpr std::size_t longestOwner = 4096;

std::size_t digestOf(format::Bytes bytes)
{
    // Only local heaps grow larger, and they have no checksum to fail.
    constexpr std::size_t mostBytes = 4 << 20;
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), std::min(bytes.size(), mostBytes));
    return std::hash<std::string_view>()(text);
}

/// Whether these first bytes of a block, sound or torn, say that it is longer than they are.
bool announcesTail(StructureKind kind, format::Bytes head)
{
    constexpr std::size_t longestPrefix = 34;
    if (head.size() < longestPrefix || format::kindWithSignature(head) != kind)
        return false;
    // Specification III.G: a filtered heap's header ends with its filters, whose length is stored here.
    if (kind == StructureKind::FractalHeapHeader)
        return head[7] != 0 || head[8] != 0;
    if (kind != StructureKind::ObjectHeader)
        return false;
    // Specification IV.A.1.b: the flags say where the size lies and how wide it is.
    const std::uint8_t flags = head[5];
    const std::size_t start = 6 + ((flags & 0x20) != 0 ? 16 : 0) + ((flags & 0x10) != 0 ? 4 : 0);
    const std::size_t width = std::size_t{1} << (flags & 0x03);
    std::uint64_t size = 0;
    for (std::size_t byte = width; byte-- > 0;)
        size = size << 8 | head[start + byte];
    return format::cappedSum(size, start + width + sizeof(std::uint32_t)) > head.size();
}

} // namespace

void ReadTracker::beginTask(Task task, std::string owner)
{
    m_recogniser.beginTask(task);
    m_owner = std::move(owner);
}

void ReadTracker::noteRead(const BlockRead& read, Seconds now)
{
    if (isTail(read)) {
        m_load->hasTail = true;
        m_load->digest = m_load->digest * 31 + digestOf(read.bytes);
        m_load->event.duration = now - m_load->event.time;
        return;
    }
    const bool isRetry = m_load && m_load->event.address == read.address && m_load->size == read.bytes.size() &&
                         m_load->event.attempts < m_attempts;
    if (isRetry) {
        ++m_load->event.attempts;
    } else {
        closeLoad(false, now);
        m_load = Load{{.time = now, .address = read.address}, read.allocation, read.bytes.size()};
    }
    m_load->event.kind = m_recogniser.recognise(read);
    m_load->event.duration = now - m_load->event.time;
    m_load->digestBefore = std::exchange(m_load->digest, digestOf(read.bytes));
    m_load->hasTail = false;
    m_load->awaitsTail = announcesTail(m_load->event.kind, read.bytes);
}

void ReadTracker::endCall(bool couldNotLoad, Seconds now)
{
    closeLoad(couldNotLoad, now);
}

/// Some blocks state their own size, so each attempt reads a guessed length first and then the rest.
bool ReadTracker::isTail(const BlockRead& read) const
{
    if (!m_load || m_load->hasTail || read.allocation != m_load->allocation ||
        read.address != m_load->event.address + m_load->size)
        return false;
    // A torn size makes the rest reach into the next block, signature and all.
    if (m_load->awaitsTail)
        return true;
    const StructureKind kind = m_load->event.kind;
    return (kind == StructureKind::ObjectHeader || kind == StructureKind::Superblock ||
            kind == StructureKind::LocalHeap) &&
           !format::kindWithSignature(read.bytes);
}

void ReadTracker::closeLoad(bool hasFailed, Seconds now)
{
    if (!m_load)
        return;
    Event event = std::move(m_load->event);
    // A retry can only succeed on other bytes. The same bytes twice mean that the library gave up, perhaps without
    // saying so, or merely loaded a sound block again.
    const bool wasMended = event.attempts > 1 && m_load->digest != m_load->digestBefore;
    event.hasFailed = hasFailed || (event.attempts > 1 && event.attempts == m_attempts && !wasMended);
    m_load.reset();
    m_recogniser.leave(event.kind);
    if (!event.hasFailed && !(wasMended && slotOf(event.kind)))
        return;
    // The library pauses once more after its last attempt.
    if (event.hasFailed)
        event.duration = now - event.time;
    if (event.kind != StructureKind::Superblock && event.kind != StructureKind::SharedMessageTable)
        event.owner = m_owner.substr(0, longestOwner);
    m_events.push_back(std::move(event));
}

} // namespace h5loupe::monitor
