#pragma once

// What lies behind each kind of finding, as figures. wording.h makes sentences of them.

#include "model/scan/scan.h"
#include "model/sets/source.h"
#include "model/verify/data_report.h"

#include <variant>

namespace h5loupe::diagnosis
{

/// Without an address, it stands for the file itself.
struct ObjectName {
    Address address;
    /// In the file's own bytes; nothing where no path leads to the object.
    std::optional<std::string> path;
};

/// Something sound lies where a structure should, so nothing was overwritten: the way there is wrong.
struct WrongPointer {
    StructureRef pointer;
    StructureKind foundKind = StructureKind::Unaccounted;
    ObjectName foundOwner;
};

struct DamagedStructures {
    /// The first, by address.
    Fault fault;
    std::optional<WrongPointer> wrongPointer;
    /// Set where nothing tells whether this pointer is wrong, or the place that it leads to was overwritten.
    std::optional<StructureRef> suspectPointer;
    /// The run of zeros that they all lie in.
    std::optional<ByteRange> zeros;
    bool zerosReachEnd = false;
    std::uint64_t structures = 1;
    Address lastAddress;
    std::uint64_t objects = 1;
    /// The structures for which no wrong byte was sought, and why for the first.
    std::uint64_t unsoughtRepairs = 0;
    format::RepairSkip repairSkip = format::RepairSkip::TooLong;
};

struct OverlappingClaims {
    /// The first overlap of the finding's structure.
    ByteRange bytes;
    StructureKind otherKind = StructureKind::Unaccounted;
    ObjectName otherOwner;
    std::uint64_t overlapsOfObject = 1;
};

struct CutFile {
    std::uint64_t bytes = 0;
    std::uint64_t expectedBytes = 0;
    /// An open writer has not stored how far it got.
    bool mayBeLonger = false;
    std::uint64_t objectsHit = 0;
    std::uint64_t objectsReached = 0;
    /// Each has a finding of its own.
    std::uint64_t datasetsLackingChunks = 0;

    std::uint64_t missingBytes() const { return expectedBytes - std::min(expectedBytes, bytes); }
    /// No file is that large, so it is the superblock that is wrong.
    bool isOnlyWrongEnd() const { return objectsHit == 0 && expectedBytes >= std::uint64_t{1} << 44; }
};

struct DataPastEnd {
    std::uint64_t bytes = 0;
    Address storedEnd;
    Address realEnd;
};

struct UnclosedFile {
    bool isSwmr = false;
};

/// Written past the stored end, where no index leads.
struct UnindexedBytes {
    /// By a sample.
    std::uint64_t bytes = 0;
    std::uint64_t fileBytes = 0;
    Address storedEnd;
};

/// A dataset is longer than its stored chunks, in a file that was not finished.
struct MissingRows {
    std::uint64_t chunksNeeded = 0;
};

struct LiveWriter {
    int process = 0;
    std::string program;
    /// The file lacks structures, or has bytes that no index holds.
    bool hasUnwritten = false;
};

struct MemberOfSet {
    format::SetKind kind = format::SetKind::Family;
    /// 0 where the others were not found.
    std::uint64_t members = 0;
};

struct IncompleteSet {
    static constexpr std::size_t mostListed = 10;

    /// The first of those that are missing or short.
    std::vector<source::MemberSet::Member> members;
    std::uint64_t count = 0;
};

struct LackingSource {
    sets::Source source;
    std::optional<std::string> likelyRenamed;
};

/// Faults that were gone when the file was read again.
struct PassingFaults {
    std::uint64_t count = 0;
};

/// The file grew shorter during the scan.
struct ShrunkFile {
    std::uint64_t bytesBefore = 0;
    std::uint64_t bytesAfter = 0;
    /// What is left was scanned again, and the results are of that.
    bool wasReadAgain = false;
};

struct LargeNameHeap {
    std::uint64_t links = 0;
    std::uint64_t heapBytes = 0;
    /// What libhdf5's metadata cache holds by default, and at most.
    static constexpr std::uint64_t defaultCacheBytes = std::uint64_t{32} << 20;
    static constexpr std::uint64_t largestCacheBytes = std::uint64_t{128} << 20;
};

struct TinyChunks {
    std::uint64_t chunks = 0;
    std::uint64_t chunkBytes = 0;
    std::uint64_t indexBytes = 0;
    std::uint64_t storedBytes = 0;
    /// Datasets with the same trouble that get no finding of their own.
    std::uint64_t unlistedDatasets = 0;
};

struct OversizedChunks {
    std::vector<std::uint64_t> chunkShape;
    std::vector<std::uint64_t> shape;
    std::uint64_t valueBytes = 0;
    /// Before filtering.
    std::uint64_t allocatedBytes = 0;
    bool isFiltered = false;
    std::uint64_t unlistedDatasets = 0;
};

struct WastedSpace {
    std::uint64_t bytes = 0;
    /// The part of them that the file lists for reuse.
    std::uint64_t freeBytes = 0;
    /// The part that lies in global heaps, and that nothing points to.
    std::uint64_t deadHeapBytes = 0;
    std::uint64_t fileBytes = 0;
    ByteRange largestPiece;
    /// Global heaps in this many of the bytes would be counted too.
    std::uint64_t unsearchedBytes = 0;
    /// libhdf5 cuts unused bytes off the end, unless it aligns them or a tool has moved the end.
    bool reachesEnd = false;
};

struct ScatteredMetadata {
    std::uint64_t metadataBytes = 0;
    std::uint64_t fileBytes = 0;
    /// For a remote reader that reads across gaps up to widestGap.
    std::uint64_t requests = 0;
    static constexpr std::uint64_t widestGap = std::uint64_t{16} << 10;
};

struct BadChunks {
    static constexpr std::size_t mostListed = 100'000;

    /// Of the first.
    filter::Failure failure;
    /// The first element of each.
    std::vector<std::vector<std::uint64_t>> chunks;
};

struct UnreadValues {
    format::ReadFailure failure;
};

struct DeadPointers {
    /// 0 where it is attributes that hold them.
    std::uint64_t elements = 0;
    /// Why the first leads nowhere.
    std::string reason;
};

struct ZeroedValues {
    /// The first run in this object.
    verify::ZeroedRun run;
    std::uint64_t runs = 1;
};

struct MissingPlugin {
    std::uint16_t filterId = 0;
    /// The writer's name for it.
    std::string storedName;
    /// Datasets with the same filter that get no finding of their own.
    std::uint64_t unlistedDatasets = 0;
};

struct UnpackedData {
    verify::PackingSample sample;
};

struct ShortStrings {
    verify::StringTally strings;
    /// In the dataset and in heaps.
    std::uint64_t storedBytes = 0;
    std::uint64_t unlistedDatasets = 0;
};

struct TinyObjects {
    std::uint64_t datasets = 0;
    std::uint64_t valueBytes = 0;
    std::uint64_t metadataBytes = 0;
};

using Cause =
    std::variant<BadChunks, UnreadValues, DeadPointers, ZeroedValues, MissingPlugin, UnpackedData, ShortStrings,
                 TinyObjects, DamagedStructures, OverlappingClaims, CutFile, DataPastEnd, UnclosedFile, UnindexedBytes,
                 MissingRows, LiveWriter, MemberOfSet, IncompleteSet, LackingSource, PassingFaults, ShrunkFile,
                 LargeNameHeap, TinyChunks, OversizedChunks, WastedSpace, ScatteredMetadata>;

} // namespace h5loupe::diagnosis
