#pragma once

#include "model/filter/failure.h"
#include "model/filter/workspace.h"
#include "model/format/message/filter_pipeline.h"

#include <tl/expected.hpp>

namespace h5loupe::filter
{

/// One filter to undo or to apply.
struct Stage {
    const format::Filter& filter;
    Bytes input;
    /// The most that it may give; never past largestChunk. When applying, enough for any input.
    std::size_t room;
    Workspace& workspace;

    WritableBytes output(std::size_t size) const { return workspace.outputFor(input, size); }

    /// 0 past the last.
    std::uint32_t parameter(std::size_t index) const
    {
        return index < filter.parameterCount() ? static_cast<std::uint32_t>(filter.parameter(index)) : 0;
    }
};

/// From a codec, WrongSize means that the stream holds more than the stage has room for.
using Undone = tl::expected<Bytes, FailureKind>;

inline constexpr tl::unexpected<FailureKind> corrupt{FailureKind::Corrupt};
inline constexpr tl::unexpected<FailureKind> mismatched{FailureKind::ChecksumMismatch};
inline constexpr tl::unexpected<FailureKind> overflowing{FailureKind::WrongSize};
inline constexpr tl::unexpected<FailureKind> badParameters{FailureKind::BadParameters};

/// Of up to 8 bytes.
inline std::uint64_t bigEndian(Bytes bytes)
{
    std::uint64_t value = 0;
    for (const std::uint8_t byte : bytes)
        value = value << 8 | byte;
    return value;
}

inline void putBigEndian(WritableBytes bytes, std::uint64_t value)
{
    for (std::size_t index = bytes.size(); index-- > 0; value >>= 8)
        bytes[index] = static_cast<std::uint8_t>(value);
}

/// Nothing where the filter fails on these bytes or with these parameters.
using Applied = std::optional<Bytes>;

/// What a filter does to the size when it is written.
enum class Effect : std::uint8_t { Reorders, AddsFourBytes, Packs };

/// How a stream shows where it ends.
enum class Framing : std::uint8_t { None, Zlib, Lzf, Blosc, Lz4, Bitshuffle, Zstandard };

struct Codec {
    std::uint16_t id;
    Undone (*undo)(const Stage&);
    /// Null for the filters that are left to libhdf5.
    Applied (*apply)(const Stage&) = nullptr;
    Effect effect = Effect::Packs;
    Framing framing = Framing::None;
    bool hasChecksum = false;
    /// A stream unpacks to the same bytes whatever the parameters are.
    bool describesItself = false;
    /// Which parameter repeats the size of a chunk.
    std::optional<std::size_t> chunkSizeParameter;
};

/// Null for an unknown filter.
const Codec* findCodec(std::uint16_t id);

/// What bitshuffle does to each block once it has reordered the bits.
enum class BitPacking : std::uint32_t { None = 0, Lz4 = 2, Zstandard = 3 };

/// The size of the blocks that each of these two filters writes. Bitshuffle's element size must not be 0.
std::size_t bitshuffleBlockBytes(const format::Filter& filter);
std::size_t lz4BlockBytes(const format::Filter& filter, std::size_t inputBytes);

Applied applyBitshuffle(const Stage& stage);
Applied applyBlosc(const Stage& stage);
Applied applyBzip2(const Stage& stage);
Applied applyDeflate(const Stage& stage);
Applied applyFletcher32(const Stage& stage);
Applied applyLz4(const Stage& stage);
Applied applyLzf(const Stage& stage);
Applied applyShuffle(const Stage& stage);
Applied applyZstandard(const Stage& stage);

Undone undoBitshuffle(const Stage& stage);
Undone undoBlosc(const Stage& stage);
Undone undoBzip2(const Stage& stage);
Undone undoDeflate(const Stage& stage);
Undone undoFletcher32(const Stage& stage);
Undone undoLz4(const Stage& stage);
Undone undoLzf(const Stage& stage);
Undone undoNBit(const Stage& stage);
Undone undoScaleOffset(const Stage& stage);
Undone undoShuffle(const Stage& stage);
Undone undoSzip(const Stage& stage);
Undone undoZstandard(const Stage& stage);

} // namespace h5loupe::filter
