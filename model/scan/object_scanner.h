#pragma once

#include "model/scan/claim_list.h"
#include "model/scan/features.h"
#include "model/scan/progress_meter.h"
#include "model/walk/object_walk.h"

namespace h5loupe::scan
{

/// An object that a link, or a shared datatype, leads to.
struct Candidate {
    Address address;
    std::uint64_t nameStart = 0;
    std::uint32_t nameLength = 0;
    /// None where no path leads to it.
    ObjectIndex parent = ObjectIndex::None;
};

/// An object that a global heap must hold.
struct NeededHeapObject {
    std::uint32_t index = 0;
    ObjectIndex user = ObjectIndex::None;
    /// Unknown for mappings.
    std::uint64_t bytes = 0;
};

enum class HeapContent : std::uint8_t { AttributeValue, FillValue, Mappings };

/// Uses of one heap that were met in a row, with the first user and the structure of it that points there.
struct GlobalHeapUse {
    Address heap;
    ObjectIndex user = ObjectIndex::None;
    StructureRef holder;
    HeapContent content = HeapContent::AttributeValue;
    std::vector<NeededHeapObject> objects;
    /// Of the virtual dataset that mappings must fit.
    std::optional<std::vector<std::uint64_t>> shape;
};

/// What one thread learns, beside the rows that it fills.
struct ThreadResults {
    /// Those that the ClaimList does not have yet.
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
    std::vector<PackedDataset> packedDatasets;
    std::vector<PluginUse> pluginUses;
    std::vector<ExternalLinkRow> externalLinks;
    std::vector<ObjectIndex> datasetsElsewhere;
    bool usesGlobalHeaps = false;
    bool hidesHeapValues = false;
    bool storesReferences = false;
    std::pair<std::uint64_t, ObjectIndex> largestLocalHeap{0, ObjectIndex::None};
    FeatureTally features;
};

/// One thread's share of a scan.
class ObjectScanner : private walk::WalkListener
{
public:
    ObjectScanner(const File& file, const std::stop_token& stop, ProgressMeter& progress, ClaimList& claims);

    format::FileMessages scanFileStructures();
    /// The row has its address and parent; its shapeStart will be a position in this scanner's results.
    void scanObject(ObjectIndex index, ObjectRow& row, Address parent);

    walk::Walk& walk() { return m_walk; }
    ThreadResults& results() { return m_results; }

private:
    void onStructure(const StructureRef& ref, std::uint64_t size, bool isDoubtful) override;
    void onIndex(const IndexRow& index) override;
    void claim(ByteRange bytes, StructureKind kind, bool isDoubtful);
    void onLink(const walk::FoundLink& link);
    void onAttribute(const format::AttributeMessage& attribute, const walk::Origin& origin);
    void noteHeapValues(HeapContent content, const format::Datatype& type, Bytes values, const walk::Origin& origin);
    void noteMappings(const format::ObjectContent& dataset, const walk::Origin& origin);
    void onChunks(const walk::ChunkRun& run);
    void noteFilters(const format::ObjectContent& dataset);
    void scanDataset(const format::ObjectContent& dataset);

    walk::Walk m_walk;
    walk::ObjectWalk m_objectWalk{m_walk};
    ProgressMeter& m_progress;
    ClaimList& m_allClaims;
    ThreadResults m_results;
    ObjectIndex m_index = ObjectIndex::None;
    ObjectRow m_fileRow;
    ObjectRow* m_row = &m_fileRow;
    std::uint64_t m_newObjects = 0;
    std::uint64_t m_newBytes = 0;
    unsigned m_newClaims = 0;
};

} // namespace h5loupe::scan
