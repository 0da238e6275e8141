#pragma once

#include "model/format/core/load.h"

namespace h5loupe::format
{

/// Specification III.H.
struct FreeSpaceHeader {
    Status status;
    /// Its sections are ranges of the file, not of a fractal heap.
    bool managesFile = false;
    std::uint64_t sections = 0;
    std::uint16_t offsetBits = 0;
    std::uint64_t largestSection = 0;
    std::uint64_t listBytes = 0;
    std::uint64_t allocatedListBytes = 0;
    std::optional<StructureRef> list;
};

FreeSpaceHeader readFreeSpaceHeader(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

struct FreeSpaceSections {
    Status status;
    /// The size of each section, by its address or heap offset. A heap's blocks that do not exist yet are left out.
    std::map<std::uint64_t, std::uint64_t> sections;
};

FreeSpaceSections readFreeSpaceSections(Reader& reader, const FreeSpaceHeader& header, const StructureRef& ref,
                                        Recorder* recorder = nullptr);

} // namespace h5loupe::format
