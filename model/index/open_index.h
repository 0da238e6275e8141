#pragma once

#include "model/index/chunk_grid.h"
#include "model/index/index.h"

namespace h5loupe::index
{

/// The index that a header or node belongs to, with all that it needs of its owner.
class OpenIndex
{
public:
    /// `member` must be of a kind that formOf() knows.
    OpenIndex(format::Reader& reader, const StructureRef& member);

    /// The root's address is undefined for a v1 tree whose owner does not lead to it.
    Index& operator*() const { return *m_index; }
    Index* operator->() const { return m_index.get(); }

    bool holds(const StructureRef& member) const;
    /// Null unless the owner is a chunked dataset.
    const ChunkGrid* grid() const { return m_grid ? &*m_grid : nullptr; }

private:
    std::unique_ptr<Index> openBTree1(const StructureRef& member);
    std::unique_ptr<Index> openBTree2(const StructureRef& header);

    format::SharedMessages m_shared;
    format::ObjectContent m_owner;
    std::optional<ChunkGrid> m_grid;
    std::optional<format::HeapObjects> m_heap;
    std::unique_ptr<Index> m_index;
};

} // namespace h5loupe::index
