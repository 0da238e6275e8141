#pragma once

#include "model/content/object.h"
#include "model/filter/stream_meter.h"

#include <bitset>

namespace h5loupe::search
{

/// What the chunks of some dataset are like.
struct Pattern {
    std::shared_ptr<const content::Type> type;
    std::vector<std::uint64_t> chunkShape;
    content::Filters filters;
    /// Some filters need it.
    std::vector<std::uint8_t> fillValue;
    /// Whose it is, as printable words: "/entry/data in good.h5".
    std::string origin;

    std::uint64_t plainBytes() const;
};

/// docs/limits.md lists it.
inline constexpr std::size_t mostPatterns = 64;
/// By position among the patterns.
using PatternSet = std::bitset<mostPatterns>;

/// How a pipeline's chunks look from outside.
struct Wrapping {
    Wrapping(const content::Filters& filters, std::uint64_t plainBytes);

    /// The last filter that packs; nothing where all chunks have one size.
    std::optional<format::Filter> packer;
    std::optional<filter::StreamSign> sign;
    /// What that filter is given, or else the whole chunk; nothing where another filter packs before it.
    std::optional<std::uint64_t> innerBytes;
    /// Checksums behind the packer's stream.
    std::uint64_t trailingBytes = 0;
    bool hasChecksumFilter = false;
    /// N-bit and scale-offset take nearly any bytes that are long enough.
    bool hasLaxFilter = false;

    /// Bytes that fit two patterns belong to the one that asks more of them.
    bool asksMoreThan(const Wrapping& other) const;
    /// What fits one may fit the other just as well.
    bool looksLike(const Wrapping& other) const;

    bool isDeflate() const { return packer && packer->is(format::BuiltInFilter::Deflate); }
    /// Then a zlib stream that unpacks to `innerBytes` needs no other check.
    bool isOnlyDeflate() const { return isDeflate() && innerBytes && !hasChecksumFilter; }
};

/// Bytes that are one chunk, though no index says whose.
struct LooseChunk {
    ByteRange bytes;
    /// A position among the patterns; nothing for a zlib stream that fits none.
    std::optional<std::uint32_t> pattern;
    /// Of such a stream.
    std::uint32_t plainBytes = 0;
    std::uint32_t filterMask = 0;

    enum class Proof : std::uint8_t { Unpacks, Indexed, Fits, Guessed };
    Proof proof = Proof::Unpacks;
    /// The patterns that it fits as well as its own.
    PatternSet alike;
};

} // namespace h5loupe::search
