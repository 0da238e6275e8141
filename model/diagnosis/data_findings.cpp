#include "model/diagnosis/chunks_in_range.h"
#include "model/diagnosis/library_reach.h"
#include "model/format/object/object_content.h"
#include "model/index/node.h"
#include "model/walk/lost_chunks.h"

namespace h5loupe::diagnosis
{
namespace
{

/// Of each code.
constexpr std::size_t mostDataFindings = 10'000;
/// Naming the chunks in a run of zeros takes another walk of the dataset's index.
constexpr std::size_t mostZeroFindings = 100;

std::vector<std::uint64_t> coordinatesOf(std::span<const std::uint64_t> shape, std::uint64_t number)
{
    std::vector<std::uint64_t> coordinates(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0; number /= std::max<std::uint64_t>(shape[axis], 1))
        coordinates[axis] = number % std::max<std::uint64_t>(shape[axis], 1);
    return coordinates;
}

index::ElementRange rangeOf(std::span<const std::uint64_t> shape, values::Interval run)
{
    return {coordinatesOf(shape, run.first), coordinatesOf(shape, run.end - 1)};
}

class DataDiagnosis
{
public:
    DataDiagnosis(const Evidence& evidence, const LibraryReach& reach, std::vector<Finding>& findings)
        : m_evidence(evidence), m_reach(reach), m_findings(findings), m_reader(evidence.file, evidence.stop)
    {
    }

    void diagnoseObject(Address address, const verify::ObjectReport& report)
    {
        if (!report.badChunks.ordinals.empty() && hasRoomFor(FindingCode::BadChunk))
            addBadChunks(address, report);
        if (report.readFailure && hasRoomFor(FindingCode::ReadError))
            addUnread(address, report);
        if (report.deadPointers.elements.count() > 0 && hasRoomFor(FindingCode::BadReference)) {
            Finding& finding = add(FindingCode::BadReference, address,
                                   DeadPointers{report.deadPointers.elements.count(), report.deadPointers.reason});
            finding.remedy = Salvage{Salvage::Rest::AllButPointers};
            addElements(finding, report.deadPointers.elements);
        }
        if (!report.deadAttributes.empty() && hasRoomFor(FindingCode::BadReference)) {
            Finding& finding =
                add(FindingCode::BadReference, address, DeadPointers{0, report.deadAttributes.front().second});
            finding.remedy = Salvage{Salvage::Rest::AllButPointers};
            finding.loss.attributes = {report.deadAttributes.size()};
            for (const auto& attribute : report.deadAttributes)
                finding.loss.add(attribute.first);
        }
    }

    void diagnoseZeros()
    {
        std::map<scan::ObjectIndex, std::vector<verify::ZeroedRun>> byObject;
        const std::vector<scan::Extent>& extents = m_evidence.scan.extents;
        for (const verify::ZeroedRun& run : m_evidence.data->zeroedRuns) {
            if (isExplained(run))
                continue;
            auto extent = std::ranges::upper_bound(extents, run.bytes.start, {},
                                                   [](const scan::Extent& one) { return one.bytes.end(); });
            for (; extent != extents.end() && extent->bytes.start < run.bytes.end(); ++extent) {
                if (!isAnyOf(extent->kind, StructureKind::Chunk, StructureKind::ContiguousData))
                    continue;
                auto& runs = byObject[extent->owner];
                if (runs.empty() || runs.back().bytes.start != run.bytes.start)
                    runs.push_back(run);
            }
        }
        for (const auto& [object, runs] : byObject) {
            if (hasRoomFor(FindingCode::ZeroedData, mostZeroFindings))
                addZeros(object, runs);
        }
    }

private:
    /// If not, the last finding with the code stands for this one too.
    bool hasRoomFor(FindingCode code, std::size_t most = mostDataFindings)
    {
        auto& [count, last] = m_listed[code];
        if (count == most) {
            ++m_findings[last].unlisted;
            return false;
        }
        ++count;
        last = m_findings.size();
        return true;
    }

    bool isExplained(const verify::ZeroedRun& run) const
    {
        return run.reachesEnd && std::ranges::any_of(m_findings, [](const Finding& finding) {
                   const auto* damage = std::get_if<DamagedStructures>(&finding.cause);
                   return damage && damage->zerosReachEnd;
               });
    }

    Finding& add(FindingCode code, Address object, Cause cause)
    {
        m_object = m_evidence.scan.find(object);
        readObject(m_shared, objectHeaderRef(object), m_content);
        return m_findings.emplace_back(
            Finding{code, std::move(cause), objectHeaderRef(object),
                    m_object == scan::ObjectIndex::None ? ObjectName{object} : m_evidence.nameOf(m_object)});
    }

    void addElements(Finding& finding, const verify::NumberRuns& elements) const
    {
        // A writer may have replaced the header since.
        for (const values::Interval run : m_content.dataspace ? elements.lowest() : values::Intervals())
            finding.loss.add(rangeOf(m_content.dataspace->shape, run));
    }

    void addChunks(Finding& finding, const verify::ChunkList& chunks) const
    {
        finding.structure = index::ChunkRecord{chunks.firstBytes}.ref(finding.object.address);
        finding.loss.chunks = {chunks.ordinals.size()};
        if (!m_content.isChunked())
            return;
        walk::LostChunks lost;
        for (const std::uint64_t ordinal : chunks.ordinals)
            lost.add(ordinal, ordinal + 1);
        std::vector<walk::LostItem> ranges;
        lost.appendRanges(index::ChunkGrid(m_content), ranges);
        for (const walk::LostItem& range : ranges)
            finding.loss.add(range);
    }

    void addBadChunks(Address address, const verify::ObjectReport& report)
    {
        Finding& finding = add(FindingCode::BadChunk, address, BadChunks{report.failure});
        addChunks(finding, report.badChunks);
        finding.remedy = m_reach.salvageOf(m_object, finding);
        if (!m_content.isChunked())
            return;
        const index::ChunkGrid grid(m_content);
        const std::span ordinals = report.badChunks.ordinals;
        for (const std::uint64_t ordinal : ordinals.first(std::min(ordinals.size(), BadChunks::mostListed)))
            std::get<BadChunks>(finding.cause).chunks.push_back(grid.elementsOf(ordinal, ordinal).first);
    }

    void addUnread(Address address, const verify::ObjectReport& report)
    {
        Finding& finding = add(FindingCode::ReadError, address, UnreadValues{*report.readFailure});
        finding.remedy = ByHand::RescueDisk;
        if (report.unreadChunks.ordinals.empty())
            addElements(finding, report.unreadElements);
        else
            addChunks(finding, report.unreadChunks);
    }

    void addZeros(scan::ObjectIndex object, std::span<const verify::ZeroedRun> runs)
    {
        Finding& finding =
            add(FindingCode::ZeroedData, m_evidence.scan.at(object).address, ZeroedValues{runs.front(), runs.size()});
        finding.remedy = ByHand::CompareWithSource;
        finding.loss.isOnlyInDoubt = true;
        if (m_content.isChunked()) {
            std::vector<ByteRange> ranges;
            std::ranges::transform(runs, std::back_inserter(ranges), &verify::ZeroedRun::bytes);
            const ChunksInRange chunks = findChunksIn(m_evidence, object, ranges);
            finding.loss.chunks = {chunks.count};
            finding.structure = chunks.count > 0 ? chunks.first : finding.structure;
            for (const walk::LostItem& range : chunks.ranges)
                finding.loss.add(range);
        } else if (m_content.layout && m_content.valueBytes() > 0U) {
            const ByteRange values{m_content.layout->address, *m_content.valueBytes()};
            const std::uint64_t size = m_content.datatype->size;
            verify::NumberRuns elements;
            for (const verify::ZeroedRun& run : runs) {
                const Address start = std::max(run.bytes.start, values.start);
                const Address end = std::min(run.bytes.end(), values.end());
                if (start < end)
                    elements.add({(start.value - values.start.value) / size,
                                  format::divideUp(end.value - values.start.value, size)});
            }
            addElements(finding, elements);
        }
    }

    const Evidence& m_evidence;
    const LibraryReach& m_reach;
    std::vector<Finding>& m_findings;
    format::Reader m_reader;
    format::SharedMessages m_shared{m_reader};
    /// How many findings each code has, and the position of the last.
    std::map<FindingCode, std::pair<std::size_t, std::size_t>> m_listed;
    /// Of the last finding.
    scan::ObjectIndex m_object = scan::ObjectIndex::None;
    format::ObjectContent m_content;
};

} // namespace

void diagnoseData(const Evidence& evidence, const LibraryReach& reach, std::vector<Finding>& findings)
{
    if (!evidence.data)
        return;
    DataDiagnosis diagnosis(evidence, reach, findings);
    diagnosis.diagnoseZeros();
    for (const auto& [address, report] : evidence.data->objects)
        diagnosis.diagnoseObject(address, report);
}

} // namespace h5loupe::diagnosis
