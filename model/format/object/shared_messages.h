#pragma once

#include "model/format/heap/heap_objects.h"
#include "model/format/object/object_header.h"

namespace h5loupe::format
{

struct SharedMessageIndex {
    /// One bit for each message type that it holds.
    std::uint16_t types = 0;
    /// A list, whose context gives its messages as count and its capacity as position, or a v2 B-tree.
    StructureRef index;
    Address heap;
};

/// Specification III.I.
struct SharedMessageTable {
    Status status;
    std::vector<SharedMessageIndex> indexes;
};

SharedMessageTable readSharedMessageTable(Reader& reader, Recorder* recorder = nullptr);
Status readSharedMessageList(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

/// Specification IV.A.2: what stands in for a message that lies elsewhere.
struct SharedReference {
    /// One of the two is set.
    Address object;
    Bytes heapId;
};

SharedReference decodeSharedReference(Cursor& cursor);

/// Finds shared messages, and keeps their bytes for as long as it lives.
class SharedMessages
{
public:
    struct Found {
        /// Empty where the message could not be reached.
        Block block;
        StructureRef holder;
        /// The way to it is damaged, which is reported there and not at each user.
        bool isObstructed = false;
    };

    explicit SharedMessages(Reader& reader) : m_reader(reader) {}

    Reader& reader() const { return m_reader; }
    const Found& find(MessageType type, const SharedReference& reference);

private:
    Found findInHeader(MessageType type, Address object);
    bool isExtensionFaulty();
    Found findInHeap(MessageType type, Bytes id);

    Reader& m_reader;
    std::optional<SharedMessageTable> m_table;
    std::optional<bool> m_isExtensionFaulty;
    std::map<Address, HeapObjects> m_heaps;
    std::map<std::tuple<MessageType, Address, std::uint64_t>, Found> m_found;
};

} // namespace h5loupe::format
