#include "model/filter/stream_meter.h"

#include "model/filter/block_frame.h"

#include <zstd.h>

namespace h5loupe::filter
{

namespace
{

Framing framingOf(const format::Filter& filter)
{
    const Codec* codec = findCodec(filter.id);
    return codec ? codec->framing : Framing::None;
}

BitPacking bitPackingOf(const format::Filter& bitshuffle)
{
    return bitshuffle.parameterCount() > 4 && bitshuffle.parameter(2) != 0
               ? static_cast<BitPacking>(bitshuffle.parameter(4))
               : BitPacking::None;
}

StreamSign blockFrameSign(std::uint64_t plainBytes, std::uint64_t blockBytes)
{
    std::array<std::uint8_t, 12> header{};
    putBigEndian(std::span(header).first(8), plainBytes);
    putBigEndian(std::span(header).last(4), blockBytes);
    return {.bytes = {header.begin(), header.begin() + 8}, .usualSequel = {header.begin() + 8, header.end()}};
}

std::optional<std::size_t> lzfBytes(Bytes bytes, std::uint64_t plainBytes)
{
    std::size_t at = 0;
    std::uint64_t made = 0;
    while (made < plainBytes && at + 2 <= bytes.size()) {
        const unsigned control = bytes[at];
        if (control < 32) {
            at += control + 2;
            made += control + 1;
            continue;
        }
        const bool isLong = control >> 5 == 7;
        const std::size_t last = at + (isLong ? 2 : 1);
        if (last >= bytes.size() || ((control & 31U) << 8 | bytes[last]) >= made)
            return std::nullopt;
        made += (control >> 5) + 2 + (isLong ? bytes[at + 1] : 0);
        at = last + 1;
    }
    // The filter is skipped for a chunk that it does not shrink.
    return made == plainBytes && at <= std::min<std::uint64_t>(bytes.size(), plainBytes) ? std::optional(at)
                                                                                         : std::nullopt;
}

/// `looseBytes` follow the blocks as they are.
std::optional<std::size_t> blockFrameBytes(Bytes bytes, std::uint64_t plainBytes, std::uint64_t looseBytes)
{
    if (bytes.size() < 12 || bigEndian(bytes.first(8)) != plainBytes)
        return std::nullopt;
    BlockFrame frame{plainBytes, bigEndian(bytes.subspan(8, 4)), bytes.subspan(12)};
    for (std::uint64_t left = format::divideUp(plainBytes - looseBytes, frame.blockSize); left > 0; --left) {
        if (frame.nextBlock().value_or(Bytes()).empty())
            return std::nullopt;
    }
    if (frame.blockSize == 0 || looseBytes > frame.rest.size())
        return std::nullopt;
    return bytes.size() - frame.rest.size() + looseBytes;
}

} // namespace

bool isPacker(const format::Filter& filter)
{
    return framingOf(filter) == Framing::Bitshuffle ? bitPackingOf(filter) != BitPacking::None : filter.packs();
}

bool writeLikeStreams(const format::Filter& one, const format::Filter& other)
{
    const auto blockPackingOf = [](const format::Filter& filter) {
        const Framing framing = framingOf(filter);
        return framing == Framing::Bitshuffle ? bitPackingOf(filter)
               : framing == Framing::Lz4      ? BitPacking::Lz4
                                              : BitPacking::None;
    };
    return blockPackingOf(one) == blockPackingOf(other) &&
           (one.id == other.id || blockPackingOf(one) != BitPacking::None);
}

std::optional<StreamSign> signOf(const format::Filter& filter, std::uint64_t plainBytes)
{
    std::array<std::uint8_t, 8> size{};
    putBigEndian(size, plainBytes);
    switch (framingOf(filter)) {
    case Framing::Zlib:
        // Deflate with a window of 32 KiB, which is all that libhdf5 writes.
        return StreamSign{"x"};
    case Framing::Lzf:
        return StreamSign{};
    case Framing::Blosc:
        return StreamSign{{size.rbegin(), size.rbegin() + 4}, 4};
    case Framing::Lz4:
        return blockFrameSign(plainBytes, lz4BlockBytes(filter, plainBytes));
    case Framing::Bitshuffle:
        return isPacker(filter) ? std::optional(blockFrameSign(plainBytes, bitshuffleBlockBytes(filter)))
                                : std::nullopt;
    case Framing::Zstandard:
        return StreamSign{"\x28\xb5\x2f\xfd"};
    case Framing::None:
        break;
    }
    return std::nullopt;
}

std::optional<std::size_t> framedBytes(const format::Filter& filter, Bytes bytes, std::uint64_t plainBytes)
{
    const auto within = [&](std::uint64_t size) {
        return size <= bytes.size() ? std::optional<std::size_t>(size) : std::nullopt;
    };
    switch (framingOf(filter)) {
    case Framing::Lzf:
        return lzfBytes(bytes, plainBytes);
    case Framing::Blosc:
        return bytes.size() >= 16 && bytes[0] == 2 ? within(format::littleEndian(bytes.subspan(12, 4))) : std::nullopt;
    case Framing::Lz4:
        return blockFrameBytes(bytes, plainBytes, 0);
    case Framing::Bitshuffle:
        return isPacker(filter) ? blockFrameBytes(bytes, plainBytes, plainBytes % (8 * filter.parameter(2)))
                                : std::nullopt;
    case Framing::Zstandard:
        // An error is a huge number.
        return within(ZSTD_findFrameCompressedSize(bytes.data(), bytes.size()));
    case Framing::Zlib:
    case Framing::None:
        break;
    }
    return std::nullopt;
}

} // namespace h5loupe::filter
