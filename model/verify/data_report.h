#pragma once

// What reading all values has shown, as figures. Objects are named by the address of their header.

#include "model/filter/failure.h"
#include "model/format/core/vocabulary.h"
#include "model/verify/number_runs.h"

namespace h5loupe::verify
{

struct DataTotals {
    /// Read and unpacked, the bad ones included.
    std::uint64_t chunksChecked = 0;
    std::uint64_t chunksBad = 0;
    /// Their filter is unknown, or they are too large to unpack.
    std::uint64_t chunksUnchecked = 0;
    /// Behind damage, or on a part of the disk that fails.
    std::uint64_t chunksNotRead = 0;
    /// Of all values that came out whole, chunked or not; and the part of them that a checksum vouches for.
    std::uint64_t bytesUnpacked = 0;
    std::uint64_t bytesProved = 0;
    /// Strings, sequences and references.
    std::uint64_t pointersFollowed = 0;
    /// They lead to other files, or past the limit on nested sequences.
    std::uint64_t pointersUnfollowed = 0;
    /// Virtual, stored externally, or in another file of the set.
    std::uint64_t datasetsElsewhere = 0;
    /// Their header is damaged, or their contiguous values are cut or cannot be read.
    std::uint64_t datasetsNotRead = 0;

    DataTotals& operator+=(const DataTotals& more);
    /// Some values were not looked at.
    bool hasGaps() const
    {
        return chunksUnchecked + chunksNotRead + pointersUnfollowed + datasetsElsewhere + datasetsNotRead > 0;
    }
};

/// Chunks that share a fate, by index::ChunkGrid::ordinalOf().
struct ChunkList {
    /// Sorted.
    std::vector<std::uint64_t> ordinals;
    /// Where the first of them lies.
    ByteRange firstBytes;
};

struct DeadPointers {
    /// By their number in row-major order.
    NumberRuns elements;
    /// Why the first leads nowhere, in a few words.
    std::string reason;
    std::uint64_t firstElement = format::allOnes;
};

/// The variable-length strings of a dataset that holds nothing else.
struct StringTally {
    std::uint64_t strings = 0;
    std::uint64_t textBytes = 0;
    std::uint64_t longest = 0;
    /// With the heap's headers and padding.
    std::uint64_t heapBytes = 0;
};

/// Of an object about which there is something to say.
struct ObjectReport {
    ChunkList badChunks;
    /// Of the first bad chunk.
    filter::Failure failure;
    ChunkList uncheckedChunks;
    /// The disk failed under these chunks, or under these contiguous elements.
    ChunkList unreadChunks;
    NumberRuns unreadElements;
    std::optional<format::ReadFailure> readFailure;
    DeadPointers deadPointers;
    /// In the file's own bytes, each with the reason.
    std::vector<std::pair<std::string, std::string>> deadAttributes;
    StringTally strings;
};

/// Zeros in plain values, with the marks of a transfer that broke off or left a hole.
struct ZeroedRun {
    ByteRange bytes;
    bool reachesEnd = false;
};

/// What shuffle and deflate make of the values that are stored unpacked.
struct PackingSample {
    std::uint64_t plainBytes = 0;
    std::uint64_t sampledBytes = 0;
    /// Of the sampled ones, where packing pays.
    std::uint64_t savedBytes = 0;
};

struct DataReport {
    DataTotals totals;
    std::map<Address, ObjectReport> objects;
    std::vector<ZeroedRun> zeroedRuns;
    PackingSample packing;
    /// Reached only through references, with all that lies below them. Sorted.
    std::vector<Address> unlinkedObjects;
    /// What the objects that anything points to take in global heaps; nothing unless every pointer was seen.
    std::optional<std::uint64_t> liveHeapBytes;
};

} // namespace h5loupe::verify
