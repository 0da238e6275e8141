#pragma once

#include "model/format/core/load.h"

namespace h5loupe::format
{

/// Specification III.D.
struct LocalHeapHeader {
    Status status;
    /// Its context holds the size, and as position the offset of the first free block.
    StructureRef data;
};

LocalHeapHeader readLocalHeapHeader(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

struct LocalHeapData {
    Status status;
    Block block;
    /// The size of each free block, by offset.
    std::map<std::uint64_t, std::uint64_t> freeBlocks;

    /// Nothing where the offset lies outside the heap, or the text has no end.
    std::optional<std::string_view> textAt(std::uint64_t offset) const;
    /// Each text that is not in a free block, with its offset.
    void forEachText(const std::function<void(std::uint64_t, std::string_view)>& visit) const;
};

LocalHeapData readLocalHeapData(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

/// Both steps; without bytes where the header is unreadable.
LocalHeapData readLocalHeap(Reader& reader, Address heap);

} // namespace h5loupe::format
