#pragma once

#include "model/walk/index_row.h"

#include <array>
#include <functional>
#include <stop_token>

namespace h5loupe::scan
{

using walk::IndexRow;
using walk::ObjectIndex;

struct ObjectRow {
    Address address;
    /// Positions in the scan's pools; use Scan::nameOf and Scan::shapeOf.
    std::uint64_t nameStart = 0;
    std::uint64_t shapeStart : 48 = 0;
    /// Datasets only.
    std::optional<std::uint8_t> rank;
    /// What libhdf5 reports as hdr.space.total.
    std::uint64_t headerBytes = 0;
    /// B-trees and arrays, for links, attributes and chunks.
    std::uint64_t indexBytes = 0;
    /// Heaps and their bookkeeping.
    std::uint64_t heapBytes = 0;
    /// A dataset's values. Compact ones lie inside the header.
    std::uint64_t storedBytes = 0;
    /// A group's links, or a dataset's allocated chunks.
    std::uint64_t members = 0;
    std::uint32_t attributes = 0;
    std::uint32_t nameLength = 0;
    /// The group whose link led here first. None for the root, and for an object that no path leads to.
    ObjectIndex parent = ObjectIndex::None;
    ObjectKind kind = ObjectKind::Unknown;
    /// Datasets only.
    std::optional<LayoutClass> layout;
    /// H5Oget_info counts no attributes in a version 2 header that lacks an attribute info message, as JLD2 writes
    /// them.
    bool areAttributesUncountedByLibrary = false;

    std::uint64_t metadataBytes() const { return headerBytes + indexBytes + heapBytes; }
    std::uint64_t rawBytes() const { return layout == LayoutClass::Compact ? 0 : storedBytes; }
};

static_assert(sizeof(ObjectRow) <= 80, "There may be millions.");

/// A run of bytes of one kind and owner. Neighbouring chunks of a dataset make one extent.
struct Extent {
    ByteRange bytes;
    ObjectIndex owner = ObjectIndex::None;
    StructureKind kind = StructureKind::Unaccounted;
    /// Only damaged bytes say that it is here.
    bool isDoubtful = false;
};

/// Two claims to the same bytes, and which of them is more likely wrong.
struct Overlap {
    Extent culprit;
    Extent victim;

    ByteRange bytes() const
    {
        const Address start = std::max(culprit.bytes.start, victim.bytes.start);
        return {start, std::min(culprit.bytes.end(), victim.bytes.end()).value - start.value};
    }
};

/// What advice needs to know of a chunked dataset.
struct ChunkedDataset {
    ObjectIndex object = ObjectIndex::None;
    std::vector<std::uint64_t> chunkShape;
    std::uint64_t elementBytes = 0;
    bool isFiltered = false;
    bool canBeUnpacked = true;
};

/// A dataset with a filter that changes the size of its chunks.
struct PackedDataset {
    ObjectIndex object = ObjectIndex::None;
    /// Of the values in its stored chunks.
    std::uint64_t plainBytes = 0;
};

/// A filter that a stock libhdf5 lacks.
struct PluginUse {
    ObjectIndex object = ObjectIndex::None;
    std::uint16_t filterId = 0;
    /// As the writer stored it.
    std::string name;
};

/// Its text is in the file's own bytes.
struct ExternalLinkRow {
    ObjectIndex group = ObjectIndex::None;
    std::string name;
    std::string file;
    std::string path;
};

/// fileBytes is the sum of the five parts that follow it.
struct SpaceTotals {
    std::uint64_t fileBytes = 0;
    std::uint64_t metadataBytes = 0;
    std::uint64_t rawBytes = 0;
    std::uint64_t freeBytes = 0;
    std::uint64_t userBlockBytes = 0;
    std::uint64_t unaccountedBytes = 0;
    std::array<std::uint64_t, format::structureKindCount> byKind{};
};

/// A version of a structure that the file uses, and the first library that reads it.
struct FormatFeature {
    /// "Object header 2", "Layout message 4".
    std::string name;
    /// {1, 10} for HDF5 1.10. Anything older than 1.6 counts as 1.6.
    std::array<unsigned, 2> library{};
};

/// Everything one pass over the metadata learns.
struct Scan {
    /// The root comes first, and a parent before its children.
    std::vector<ObjectRow> objects;
    /// In order of owner.
    std::vector<IndexRow> indexes;
    /// In address order, covering each byte from the superblock to the end of the file exactly once.
    std::vector<Extent> extents;
    SpaceTotals space;
    /// In no order. One entry is one cause, with all that it costs.
    std::vector<walk::Damage> damages;
    std::vector<Overlap> overlaps;
    /// Only those that mayHaveCostlyChunks() lets through.
    std::vector<ChunkedDataset> chunkedDatasets;
    /// These two are in order of object.
    std::vector<PackedDataset> packedDatasets;
    std::vector<PluginUse> pluginUses;
    /// The links, and the virtual or externally stored datasets, that name other files. Both are in order of object.
    std::vector<ExternalLinkRow> externalLinks;
    std::vector<ObjectIndex> datasetsElsewhere;
    bool storesReferences = false;
    /// What attributes, fill values and mappings take in global heaps; nothing if more may point there.
    std::optional<std::uint64_t> liveHeapBytes;
    /// Unaccounted bytes that may yet hold global heaps.
    std::uint64_t bytesUnsearchedForHeaps = 0;
    /// 0 unless space is allocated in pages.
    std::uint64_t pageBytes = 0;
    std::vector<FormatFeature> features;
    std::array<unsigned, 2> oldestLibrary{};
    /// The largest local heap, which libhdf5 caches in one piece, and its group.
    std::uint64_t largestLocalHeapBytes = 0;
    ObjectIndex largestLocalHeapOwner = ObjectIndex::None;
    std::uint64_t readCalls = 0;
    std::uint64_t bytesRead = 0;

    std::string names;
    std::vector<std::uint64_t> dimensions;

    const ObjectRow& at(ObjectIndex index) const { return objects[static_cast<std::size_t>(index)]; }
    std::string_view nameOf(const ObjectRow& row) const { return {names.data() + row.nameStart, row.nameLength}; }
    std::span<const std::uint64_t> shapeOf(const ObjectRow& row) const
    {
        return std::span(dimensions).subspan(row.shapeStart, row.rank.value_or(0));
    }
    /// In the file's own bytes; nothing for None, and where no path leads to the object.
    std::optional<std::string> pathOf(ObjectIndex index) const;
    /// The object whose header is at the address, or None. It takes logarithmic time in a healthy file.
    ObjectIndex find(Address header) const;
    /// Plain bytes to each stored byte; nothing unless the object is a packed dataset that has chunks.
    std::optional<double> packingRatioOf(ObjectIndex index) const;
    /// The extent that holds the byte, or null past the end of the file.
    const Extent* extentAt(Address address) const;
};

struct ScanProgress {
    std::uint64_t objectsDone = 0;
    /// Grows as groups are read.
    std::uint64_t objectsKnown = 0;
    /// An estimate from 0 to 1 that never falls.
    double fraction = 0;
};

/// Called about every 50 ms, from any thread, one call at a time.
using OnProgress = std::function<void(const ScanProgress&)>;

/// `unlinked` are further objects to walk, to which no link leads. Returns nothing if it was stopped.
std::optional<Scan> scanFile(const File& file, const std::stop_token& stop = {}, const OnProgress& onProgress = {},
                             std::span<const Address> unlinked = {});

} // namespace h5loupe::scan
