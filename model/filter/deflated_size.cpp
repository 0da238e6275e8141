#include "model/filter/deflated_size.h"

#include "model/filter/transpose.h"

#include <libdeflate.h>

namespace h5loupe::filter
{

std::uint64_t deflatedSize(Bytes bytes, std::size_t elementSize, int level)
{
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    Workspace workspace;
    const WritableBytes shuffled = workspace.outputFor(bytes, bytes.size());
    shuffle(bytes, shuffled, elementSize);
    const WritableBytes packed =
        workspace.outputFor(shuffled, libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
    return libdeflate_zlib_compress(compressor.get(), shuffled.data(), shuffled.size(), packed.data(), packed.size());
}

} // namespace h5loupe::filter
