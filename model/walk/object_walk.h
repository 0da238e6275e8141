#pragma once

#include "model/format/object/object_reader.h"
#include "model/walk/chunk_walk.h"
#include "model/walk/link_walk.h"

namespace h5loupe::walk
{

/// Walks one object after another, reusing its memory. After open(), the parts can be walked in any order.
class ObjectWalk
{
public:
    explicit ObjectWalk(Walk& walk) : m_walk(walk) {}
    ObjectWalk(const ObjectWalk&) = delete;
    ObjectWalk& operator=(const ObjectWalk&) = delete;

    /// Reads the header, and meets its chunks.
    const format::ObjectContent& open(const StructureRef& header, const Origin& from = {});
    const format::ObjectContent& open(Address object) { return open(objectHeaderRef(object)); }

    void walkLinks(const VisitLink& visit);
    /// Returns their number, unreadable ones included.
    std::uint64_t walkAttributes(const VisitAttribute& visit);
    /// Meets a dataset's values, or what names the files that hold them. Returns the bytes stored.
    std::uint64_t walkStorage(const ChunkVisitor& visit);
    /// Meets every structure of the object.
    void walkAll(const VisitChunk& visit);

    const Origin& originOf(format::MessageType type) const { return m_origins[m_object.chunkOf(type)]; }

private:
    std::uint64_t walkContiguous(const Origin& from);
    void walkExternalNames(const Origin& from);

    Walk& m_walk;
    format::ObjectReader m_reader{m_walk.shared()};
    format::ObjectContent& m_object = m_reader.object();
    /// One for each chunk of the header.
    std::vector<Origin> m_origins;
};

/// Meets what belongs to the file and to no object. Returns what the superblock extension says.
format::FileMessages walkFileStructures(Walk& walk);

} // namespace h5loupe::walk
