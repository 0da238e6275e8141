#pragma once

#include "model/index/node.h"

namespace h5loupe::index
{

/// A name, or the first element of a chunk.
using Key = std::variant<std::string_view, Dimensions>;

/// A record that has the key.
struct Match {
    /// Its bytes in its node.
    ByteRange place;
    /// An object header or a chunk; nothing for an attribute or a soft link.
    std::optional<StructureRef> target;
    std::uint32_t filterMask = 0;
};

/// The way to a key, as libhdf5 goes it.
struct Search {
    /// From the root. The last holds the match, if there is one.
    std::vector<StructureRef> path;
    std::optional<Match> match;
    std::optional<StructureRef> firstDamaged;
    /// The structures that a reader with a cold cache must load, heap blocks included, and their size.
    std::uint64_t reads = 0;
    std::uint64_t bytesRead = 0;
};

/// Any index of chunks, links or attributes, as a tree of nodes. It follows pointers as they are stored: guarding
/// against cycles, and judging what it reads, is for the caller.
class Index
{
public:
    using VisitChild = std::function<void(const Child&)>;
    using VisitRecord = std::function<void(const Record&)>;

    Index(const Index&) = delete;
    Index& operator=(const Index&) = delete;
    virtual ~Index() = default;

    format::Reader& reader() const { return m_reader; }
    /// The header or, in a v1 B-tree, which has none, the top node.
    const StructureRef& root() const { return m_root; }
    IndexForm form() const { return *formOf(m_root.kind); }
    /// For people: "chunk index", "link name index". In static storage.
    virtual std::string_view role() const = 0;
    virtual IndexKey key() const = 0;

    /// Fills `node`, whose memory a walk reuses.
    virtual void read(const StructureRef& ref, Node& node, format::Recorder* recorder) = 0;
    Node read(const StructureRef& ref);

    /// Both go in key order, and reuse the argument between calls.
    virtual void forEachChild(const Node& node, const VisitChild& visit) const = 0;
    virtual void forEachRecord(const Node& node, const VisitRecord& visit) const = 0;
    virtual NodeFill fillOf(const Node& node) const = 0;

    /// The key must be of the sort that key() names.
    Search find(const Key& key);

protected:
    /// Where a search goes from a node: nowhere, to a child, or no further.
    using Step = std::variant<std::monostate, StructureRef, Match>;

    Index(format::Reader& reader, const StructureRef& root) : m_reader(reader), m_root(root) {}

    Address owner() const { return m_root.context.owner; }
    virtual Step stepToward(const Node& node, const Key& key) = 0;
    /// Adds what a search has read beside the nodes.
    virtual void countHeapReads(Search& /*search*/) {}
    /// Makes the fields of a chunk's entry lead to the chunk. `offset` is null where the dataset's header is lost.
    void describeChunk(format::Cursor& entry, ByteRange bytes, const Dimensions* offset) const;

private:
    format::Reader& m_reader;
    StructureRef m_root;
};

} // namespace h5loupe::index
