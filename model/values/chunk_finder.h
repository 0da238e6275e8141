#pragma once

#include "model/index/chunk_grid.h"
#include "model/index/index.h"

#include <deque>

namespace h5loupe::values
{

/// A chunk that is asked for, and what the index says of it. With no address and no fault, it was never written.
struct WantedChunk {
    /// As index::ChunkGrid::ordinalOf() gives it.
    std::uint64_t ordinal = 0;

    ByteRange bytes;
    std::uint32_t filterMask = 0;
    /// What is wrong with the part of the index that would know. It lives as long as the finder.
    const Fault* fault = nullptr;
};

/// Looks up many chunks in one descent, which reads only the nodes above them.
class ChunkFinder
{
public:
    /// The object must be chunked, and have a shape. It and the grid must outlive the finder.
    ChunkFinder(format::Reader& reader, const format::ObjectContent& dataset, const index::ChunkGrid& grid);

    /// They must be in order of ordinal.
    void find(std::span<WantedChunk> wanted);

private:
    /// The ordinals that may lie beneath a node.
    struct Bounds {
        std::uint64_t first = 0;
        std::uint64_t end = format::allOnes;
    };

    void findWithoutIndex(std::span<WantedChunk> wanted) const;
    void descend(const StructureRef& ref, Bounds bounds, std::span<WantedChunk> wanted, unsigned depth);
    /// False if the records contradict each other, the bounds or the dataset.
    bool takeRecords(const index::Node& node, Bounds bounds, std::span<WantedChunk> wanted) const;
    Bounds boundsOf(const index::Child& child) const;
    void lose(std::span<WantedChunk> wanted, const Fault& fault);

    const format::Layout& m_layout;
    const index::ChunkGrid& m_grid;
    StructureRef m_top;
    std::unique_ptr<index::Index> m_index;
    std::deque<Fault> m_faults;
};

} // namespace h5loupe::values
