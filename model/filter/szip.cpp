#include "model/filter/codecs.h"
#include "model/filter/transpose.h"

#include <szlib.h>

#include <algorithm>

namespace h5loupe::filter
{
namespace
{

bool decodeSamples(aec_stream& stream, WritableBytes output)
{
    stream.next_out = output.data();
    stream.avail_out = output.size();
    return aec_decode(&stream, AEC_NO_FLUSH) == AEC_OK && stream.avail_out == 0;
}

} // namespace

/// The size in 4 bytes, then lines of pixels, each padded to whole blocks. libaec's own szip call needs a third buffer,
/// and leaves the end of the output as it was when the stream is short.
Undone undoSzip(const Stage& stage)
{
    const std::uint32_t options = stage.parameter(0);
    const std::uint32_t blockPixels = stage.parameter(1);
    const std::uint32_t pixelBits = stage.parameter(2);
    const std::uint32_t linePixels = stage.parameter(3);
    if (blockPixels == 0 || blockPixels % 2 != 0 || blockPixels > SZ_MAX_PIXELS_PER_BLOCK || pixelBits == 0 ||
        (pixelBits > 32 && pixelBits != 64) || linePixels == 0 || linePixels > SZ_MAX_PIXELS_PER_SCANLINE)
        return badParameters;
    if (stage.input.size() < 4)
        return corrupt;
    const std::size_t size = format::littleEndian(stage.input.first(4));
    if (size > stage.room)
        return overflowing;

    // Wide pixels are shuffled, and then coded as bytes.
    const bool isShuffled = pixelBits >= 32;
    aec_stream stream{};
    stream.next_in = stage.input.data() + 4;
    stream.avail_in = stage.input.size() - 4;
    stream.bits_per_sample = isShuffled ? 8 : pixelBits;
    stream.block_size = blockPixels;
    stream.rsi = static_cast<unsigned>(format::divideUp(linePixels, blockPixels));
    stream.flags = ((options & SZ_MSB_OPTION_MASK) != 0 ? AEC_DATA_MSB : 0) |
                   ((options & SZ_NN_OPTION_MASK) != 0 ? AEC_DATA_PREPROCESS : 0);
    const WritableBytes output = stage.output(size);
    const std::size_t sampleBytes = std::bit_ceil(format::divideUp(stream.bits_per_sample, 8));
    const WritableBytes padding = stage.workspace.block((stream.rsi * blockPixels - linePixels) * sampleBytes);
    if (aec_decode_init(&stream) != AEC_OK)
        throw std::bad_alloc();
    const std::unique_ptr<aec_stream, decltype(&aec_decode_end)> ending(&stream, aec_decode_end);

    const std::size_t lineBytes = padding.empty() ? size : linePixels * sampleBytes;
    for (std::size_t at = 0; at < size; at += lineBytes) {
        if ((at > 0 && !decodeSamples(stream, padding)) ||
            !decodeSamples(stream, output.subspan(at, std::min(lineBytes, size - at))))
            return corrupt;
    }
    if (!isShuffled)
        return output;
    const WritableBytes pixels = stage.workspace.outputFor(output, size);
    unshuffle(output, pixels, pixelBits / 8);
    return pixels;
}

} // namespace h5loupe::filter
