#include "model/filter/deflate.h"

#include "model/filter/codecs.h"

#include <libdeflate.h>

#include <algorithm>

namespace h5loupe::filter
{

/// RFC 1950. libdeflate reads that wrapper too, but then reports a wrong checksum as a corrupt stream.
tl::expected<Inflated, FailureKind> inflate(Bytes bytes, std::size_t room, Workspace& workspace)
{
    constexpr std::size_t headerBytes = 2;
    constexpr std::size_t checksumBytes = 4;
    constexpr std::size_t bestRatio = 1032;
    if (bytes.size() < headerBytes + checksumBytes)
        return corrupt;
    const std::uint64_t header = bigEndian(bytes.first(headerBytes));
    const bool isDeflateWithoutDictionary = (header & 0x8f20) == 0x0800;
    if (!isDeflateWithoutDictionary || header % 31 != 0)
        return corrupt;

    const Bytes stream = bytes.subspan(headerBytes);
    const WritableBytes output = workspace.outputFor(bytes, std::min(room, stream.size() * bestRatio));
    std::size_t used = 0;
    std::size_t size = 0;
    const libdeflate_result result = libdeflate_deflate_decompress_ex(
        workspace.deflate(), stream.data(), stream.size() - checksumBytes, output.data(), output.size(), &used, &size);
    if (result != LIBDEFLATE_SUCCESS)
        return result == LIBDEFLATE_INSUFFICIENT_SPACE ? overflowing : corrupt;
    if (libdeflate_adler32(1, output.data(), size) != bigEndian(stream.subspan(used, checksumBytes)))
        return mismatched;
    return Inflated{headerBytes + used + checksumBytes, output.first(size)};
}

Undone undoDeflate(const Stage& stage)
{
    return inflate(stage.input, stage.room, stage.workspace).map([](const Inflated& inflated) {
        return inflated.plain;
    });
}

Applied applyDeflate(const Stage& stage)
{
    const WritableBytes output = stage.output(stage.room);
    const std::size_t size =
        libdeflate_zlib_compress(stage.workspace.deflater(static_cast<int>(std::min(stage.parameter(0), 9U))),
                                 stage.input.data(), stage.input.size(), output.data(), output.size());
    return size > 0 ? Applied(output.first(size)) : std::nullopt;
}

} // namespace h5loupe::filter
