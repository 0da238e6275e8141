#include "model/filter/codecs.h"

#include <algorithm>

namespace h5loupe::filter
{

const Codec* findCodec(std::uint16_t id)
{
    // A Zstandard frame may have a checksum, but the filter writes none.
    static constexpr auto codecs = std::to_array<Codec>({
        {.id = 1,
         .undo = undoDeflate,
         .apply = applyDeflate,
         .framing = Framing::Zlib,
         .hasChecksum = true,
         .describesItself = true},
        {.id = 2, .undo = undoShuffle, .apply = applyShuffle, .effect = Effect::Reorders},
        {.id = 3,
         .undo = undoFletcher32,
         .apply = applyFletcher32,
         .effect = Effect::AddsFourBytes,
         .hasChecksum = true,
         .describesItself = true},
        {.id = 4, .undo = undoSzip},
        {.id = 5, .undo = undoNBit},
        {.id = 6, .undo = undoScaleOffset},
        {.id = 307, .undo = undoBzip2, .apply = applyBzip2, .hasChecksum = true, .describesItself = true},
        {.id = 32000,
         .undo = undoLzf,
         .apply = applyLzf,
         .framing = Framing::Lzf,
         .describesItself = true,
         .chunkSizeParameter = 2},
        {.id = 32001,
         .undo = undoBlosc,
         .apply = applyBlosc,
         .framing = Framing::Blosc,
         .describesItself = true,
         .chunkSizeParameter = 3},
        {.id = 32004, .undo = undoLz4, .apply = applyLz4, .framing = Framing::Lz4, .describesItself = true},
        {.id = 32008, .undo = undoBitshuffle, .apply = applyBitshuffle, .framing = Framing::Bitshuffle},
        {.id = 32015,
         .undo = undoZstandard,
         .apply = applyZstandard,
         .framing = Framing::Zstandard,
         .describesItself = true},
    });
    const auto found = std::ranges::find(codecs, id, &Codec::id);
    return found == codecs.end() ? nullptr : &*found;
}

} // namespace h5loupe::filter
