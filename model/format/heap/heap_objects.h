#pragma once

#include "model/format/btree2/btree2_records.h"
#include "model/format/heap/fractal_heap.h"

namespace h5loupe::format
{

/// What a heap ID led to. A huge object is valid until the next find(), and any other as long as the heap.
struct HeapObject {
    /// Empty where the object could not be reached.
    Bytes bytes;
    Address location;
    /// The block or huge object that holds it, or where the way to it ended; null for a tiny object.
    const Status* holder = nullptr;
    /// The first structure on the way that is damaged or unreadable.
    const Status* obstacle = nullptr;
    /// Set for an object in a direct block.
    std::optional<std::uint64_t> heapOffset;
};

/// Finds a fractal heap's objects by their IDs, and keeps the blocks that it loads on the way.
class HeapObjects
{
public:
    struct Node {
        FractalHeapBlock block;
        const Status* obstacle = nullptr;
        std::vector<std::unique_ptr<Node>> children;
    };

    HeapObjects(Reader& reader, const StructureRef& header);
    HeapObjects(const HeapObjects&) = delete;
    HeapObjects& operator=(const HeapObjects&) = delete;

    const FractalHeapHeader& header() const { return m_header; }
    HeapObject find(Bytes id);
    static bool isManaged(Bytes id) { return !id.empty() && id[0] >> 4 == 0; }

    /// Null in an empty or unreadable heap.
    Node* root();
    /// The slot must hold an address.
    Node& child(Node& parent, std::size_t slot);

    /// The structures loaded so far, and their size.
    std::uint64_t loads() const { return m_loads; }
    std::uint64_t bytesLoaded() const { return m_bytesLoaded; }

private:
    void count(const Status& status);
    std::unique_ptr<Node> loadNode(const StructureRef& ref, const Status* obstacle);
    /// The direct block that holds the offset, or the indirect one that lacks it.
    Node& descendTo(std::uint64_t offset);
    const Node& nodeAt(std::uint64_t offset);
    HeapObject findManaged(std::uint64_t offset, std::uint64_t length);
    HeapObject findHuge(Bytes key);
    std::optional<HugeObjectRecord> findHugeRecord(std::uint64_t id);

    Reader& m_reader;
    FractalHeapHeader m_header;
    std::unique_ptr<Node> m_root;
    /// Where the way down has ended, by offset in units of the smallest block.
    std::vector<const Node*> m_nodeOfUnit;
    std::unique_ptr<Node> m_lastHuge;
    std::optional<Status> m_hugeIndexObstacle;
    std::uint64_t m_loads = 0;
    std::uint64_t m_bytesLoaded = 0;
};

} // namespace h5loupe::format
