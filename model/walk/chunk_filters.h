#pragma once

#include "model/format/core/vocabulary.h"
#include "model/format/object/object_content.h"

#include <bit>

namespace h5loupe::walk
{

/// What a dataset's filters ask of each stored chunk. A bit of a chunk's filter mask says that it skipped a filter.
class ChunkFilters
{
public:
    /// The object must be chunked.
    explicit ChunkFilters(const format::ObjectContent& dataset);

    bool allowSize(std::uint64_t size, std::uint32_t skipped) const
    {
        if ((~skipped & m_packing) != 0)
            return size > 0;
        // A chunk at the edge may skip all filters without saying so.
        return size == m_chunkBytes ||
               size == m_chunkBytes + std::uint64_t{4} * std::popcount(~skipped & m_checksumming);
    }

    /// A sound file may list an optional filter that could not work, if each chunk has skipped it.
    bool canUndo(std::uint32_t skipped) const { return (~skipped & m_contradicted) == 0; }
    /// Why canUndo() is false.
    const Fault& contradiction() const { return m_contradiction; }

private:
    std::uint64_t m_chunkBytes;
    std::uint32_t m_packing = 0;
    std::uint32_t m_checksumming = 0;
    std::uint32_t m_contradicted = 0;
    Fault m_contradiction;
};

} // namespace h5loupe::walk
