#pragma once

#include "model/format/heap/free_space.h"
#include "model/format/heap/local_heap.h"
#include "model/walk/walk.h"

namespace h5loupe::walk
{

using FreeSections = std::map<std::uint64_t, std::uint64_t>;

/// Meets a manager and its list, and returns the sections with their origin.
std::pair<FreeSections, Origin> walkFreeSpace(Walk& walk, const StructureRef& header, const Origin& from);

/// Meets a local heap and its data; the origin has the damage of either.
std::pair<format::LocalHeapData, Origin> walkLocalHeap(Walk& walk, const StructureRef& header, const Origin& from);

struct WalkedHeap {
    Origin origin;
    FreeSections freeSections;
    /// They live as long as the heap.
    std::vector<const format::FractalHeapBlock*> directBlocks;
};

/// Meets every block of a fractal heap, which keeps them, and its huge objects and free-space manager.
WalkedHeap walkFractalHeap(Walk& walk, format::HeapObjects& heap, const Origin& from);

/// Finds a direct block's objects with no index: `decode` is tried at each place that is not free, and returns the
/// bytes it used, or 0. It gets the heap offset too.
void forEachStoredObject(const format::FractalHeapHeader& header, const format::FractalHeapBlock& block,
                         format::Widths widths, const FreeSections& freeSections,
                         const std::function<std::size_t(const format::Block&, std::uint64_t)>& decode);

} // namespace h5loupe::walk
