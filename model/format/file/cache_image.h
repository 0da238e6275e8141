#pragma once

#include "model/format/core/load.h"

namespace h5loupe::format
{

/// Specification III.J. A block may exist only here, and not at its own address.
struct CacheImage {
    Status status;
    /// By each block's own address, where its bytes lie in the image.
    std::map<Address, ByteRange> blocks;
};

CacheImage readCacheImage(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr);

} // namespace h5loupe::format
