#pragma once

#include "model/analysis/scan/features.h"
#include "model/analysis/walk/object_walk.h"

#include <atomic>
#include <mutex>

namespace h5loupe::analysis
{

/// Gathers the progress of all threads, and passes it on now and then.
class ProgressMeter
{
public:
    ProgressMeter(std::uint64_t fileBytes, std::function<void(const ScanProgress&)> onProgress)
        : m_fileBytes(fileBytes), m_onProgress(std::move(onProgress))
    {
    }

    void setObjectsKnown(std::uint64_t count) { m_objectsKnown = count; }
    void advance(std::uint64_t objects, std::uint64_t bytes);

private:
    std::uint64_t m_fileBytes;
    std::function<void(const ScanProgress&)> m_onProgress;
    std::atomic<std::uint64_t> m_objectsKnown = 1;
    std::mutex m_mutex;
    std::uint64_t m_objectsDone = 0;
    std::uint64_t m_bytesMet = 0;
    std::chrono::steady_clock::time_point m_due;
};

/// An object that a link, or a shared datatype, leads to.
struct Candidate {
    Address address;
    std::uint64_t nameStart = 0;
    std::uint32_t nameLength = 0;
    /// None where no path leads to it.
    ObjectIndex parent = ObjectIndex::None;
};

/// What advice needs to know of a chunked dataset.
struct ChunkedDataset {
    ObjectIndex object = ObjectIndex::None;
    std::vector<std::uint64_t> chunkShape;
    std::uint64_t elementBytes = 0;
    bool isFiltered = false;
};

/// An object that a global heap must hold.
struct NeededHeapObject {
    std::uint32_t index = 0;
    ObjectIndex user = ObjectIndex::None;
    /// Of an attribute's value; 0 for a virtual dataset's mappings.
    std::uint64_t bytes = 0;
};

/// Uses of one heap that were met in a row, with the first user and the structure of it that points there.
struct GlobalHeapUse {
    Address heap;
    ObjectIndex user = ObjectIndex::None;
    StructureRef holder;
    std::vector<NeededHeapObject> objects;
};

/// What one thread learns, beside the rows that it fills.
struct Harvest {
    std::vector<Extent> claims;
    std::vector<Extent> doubtfulClaims;
    std::vector<IndexRow> indexes;
    std::vector<Candidate> candidates;
    /// Reached through damage, so perhaps no objects at all.
    std::vector<Candidate> unsureCandidates;
    /// Reached without a path.
    std::vector<Address> namelessObjects;
    std::string names;
    std::vector<std::uint64_t> dimensions;
    std::vector<ChunkedDataset> chunkedDatasets;
    std::vector<GlobalHeapUse> globalHeaps;
    bool usesGlobalHeaps = false;
    bool storesReferences = false;
    std::pair<std::uint64_t, ObjectIndex> largestLocalHeap{0, ObjectIndex::None};
    FeatureTally features;
};

/// One thread's share of a scan.
class Survey : private WalkListener
{
public:
    Survey(const File& file, const std::stop_token& stop, ProgressMeter& progress);

    format::FileMessages surveyFile();
    /// The row has its address and parent; its shapeStart will be a position in this survey's harvest.
    void surveyObject(ObjectIndex index, ObjectRow& row, Address parent);

    Walk& walk() { return m_walk; }
    Harvest& harvest() { return m_harvest; }

private:
    void onStructure(const StructureRef& ref, std::uint64_t size, bool isDoubtful) override;
    void onIndex(const IndexRow& index) override;
    void claim(const Extent& extent);
    void onLink(const FoundLink& link);
    void onAttribute(const format::AttributeMessage& attribute, const Origin& origin);
    void onChunk(const FoundChunk& chunk);
    void surveyDataset(const format::ObjectContent& dataset);

    Walk m_walk;
    ObjectWalk m_objectWalk{m_walk};
    ProgressMeter& m_progress;
    Harvest m_harvest;
    ObjectIndex m_index = ObjectIndex::None;
    ObjectRow m_fileRow;
    ObjectRow* m_row = &m_fileRow;
    /// The chunks met last, while each follows the one before.
    Extent m_run;
    std::uint64_t m_newObjects = 0;
    std::uint64_t m_newBytes = 0;
    unsigned m_newClaims = 0;
};

} // namespace h5loupe::analysis
