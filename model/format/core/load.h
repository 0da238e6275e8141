#pragma once

#include "model/format/core/cursor.h"

namespace h5loupe::format
{

/// What can be checked of a structure before it is decoded.
struct Framing {
    std::uint64_t size = 0;
    /// The offset of the checksum, which covers the bytes before it.
    std::optional<std::uint64_t> checksumAt;
    /// False for the old forms of kinds that later got one.
    bool hasSignature = true;
    /// As in a heap's direct block: the checksum covers all bytes, with zeros in its own place.
    bool checksumCoversAll = false;

    static Framing endingInChecksum(std::uint64_t size) { return {size, size - 4}; }
};

/// Reads the structure that `status.ref` names, and checks its range, signature and checksum. What fails is read
/// again, in case a writer was at work. Where one wrong byte explains the damage, the block comes back with that byte
/// put right, so that what lies beneath can be reached; with a recorder it comes back as it is.
Block load(Reader& reader, Status& status, const Framing& framing, Recorder* recorder);

/// The checks of load(), for bytes that were decompressed.
Block verify(Reader& reader, Block block, Status& status, const Framing& framing, Recorder* recorder);

/// That check alone, with no search for a cause.
bool checksumHolds(Bytes bytes, const Framing& framing);

/// For bytes that end past the end of the file: whether the file was cut, or they were never in it.
bool wasCutOff(const File& file, ByteRange range);
Fault faultPastEnd(const Reader& reader, const StructureRef& ref, std::uint64_t size);

} // namespace h5loupe::format
