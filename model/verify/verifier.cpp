#include "model/verify/verifier.h"

#include "model/verify/piece_batch.h"
#include "model/walk/object_walk.h"

#include "model/format/heap/variable_values.h"
#include "model/scan/chunk_costs.h"
#include <deque>

namespace h5loupe::verify
{
namespace
{

/// With the pieces in a batch, this bounds its memory.
constexpr std::size_t mostDatasetsInBatch = 2048;

enum class Scope : std::uint8_t { AllValues, References };

class Verifier
{
public:
    Verifier(const File& file, const scan::Scan& scan, const std::stop_token& stop, const OnProgress& onProgress,
             Scope scope)
        : m_scope(scope),
          m_scan(scan),
          m_stop(stop),
          m_walk(file, stop),
          m_linked(scan),
          m_pieces(file, scan, m_linked, stop, onProgress)
    {
    }

    DataReport run()
    {
        m_walk.reader().forEachInAddressOrder(
            m_scan.objects.size(),
            [&](std::size_t index) { return ByteRange{m_scan.objects[index].address, format::likelyHeaderBytes}; },
            [&](std::size_t index) { visitObject(m_scan.objects[index].address, false); });
        checkBatch();
        while (!m_unlinkedToVisit.empty() && !m_stop.stop_requested()) {
            for (const Address object : std::exchange(m_unlinkedToVisit, {}))
                visitObject(object, true);
            checkBatch();
        }
        return gather();
    }

private:
    PieceChecker& ownChecker() { return m_pieces.ownChecker(); }

    void noteUnlinked(Address object)
    {
        if (m_unlinked.insert(object).second)
            m_unlinkedToVisit.push_back(object);
    }

    void visitObject(Address address, bool isUnlinked)
    {
        if (!m_walk.mayFollow({})) {
            ++ownChecker().totals().datasetsNotRead;
            return;
        }
        const format::ObjectContent& object = m_objects.open(address);
        if (m_objects.originOf(format::MessageType::Nil).isUnsure()) {
            ownChecker().totals().datasetsNotRead +=
                isAnyOf(kindOf(object), ObjectKind::Dataset, ObjectKind::Unknown) ? 1 : 0;
            return;
        }
        if (isUnlinked) {
            m_objects.walkLinks([this](const walk::FoundLink& link) {
                const Address target = link.message.target;
                if (link.message.kind == LinkKind::Hard && target.isDefined() && !link.damage &&
                    !m_linked.contains(target))
                    noteUnlinked(target);
            });
        }
        m_objects.walkAttributes([&](const format::AttributeMessage& attribute, const walk::Origin& origin) {
            if (attribute.type && attribute.type->holdsPointers() && !origin.isUnsure())
                checkAttribute(address, attribute);
        });
        if (kindOf(object) == ObjectKind::Dataset &&
            (m_scope == Scope::AllValues || (object.datatype && object.datatype->holdsReferences)))
            visitDataset(object);
    }

    void followAll(const format::Datatype& type, Bytes values, const PointerChecker::OnDead& onDead)
    {
        PointerChecker& pointers = ownChecker().pointers();
        for (std::size_t offset = 0; type.size > 0 && offset + type.size <= values.size(); offset += type.size)
            pointers.add(type, values.subspan(offset, type.size), 0);
        pointers.follow(ownChecker().totals(), onDead);
    }

    void checkAttribute(Address object, const format::AttributeMessage& attribute)
    {
        followAll(*attribute.type, attribute.values, [&](std::uint64_t, const std::string& reason) {
            // The scan has reported those that it can see.
            if (attribute.type->holdsReferences || hidesHeapValues(*attribute.type))
                m_report.objects[object].deadAttributes.emplace_back(attribute.name, reason);
        });
    }

    void visitDataset(const format::ObjectContent& dataset)
    {
        DataTotals& totals = ownChecker().totals();
        if (!dataset.datatype || !dataset.dataspace || !dataset.layout || dataset.datatype->size == 0 ||
            (dataset.has(format::MessageType::FilterPipeline) && !dataset.filters)) {
            ++totals.datasetsNotRead;
            return;
        }
        followAll(*dataset.datatype, dataset.datatype->holdsPointers() ? dataset.fill.value : Bytes(),
                  [](std::uint64_t, const std::string&) {});
        const format::Layout& layout = *dataset.layout;
        if (layout.layoutClass == LayoutClass::Virtual && layout.address.isDefined())
            ownChecker().pointers().keepAlive(layout.address, layout.heapIndex);
        if (layout.layoutClass == LayoutClass::Virtual || dataset.externalFiles) {
            ++totals.datasetsElsewhere;
            m_hasUnseenPointers |= dataset.externalFiles && dataset.datatype->usesGlobalHeap;
            return;
        }
        if (dataset.dataspace->elements() == 0 ||
            (layout.layoutClass != LayoutClass::Compact && !layout.address.isDefined()))
            return;

        if (m_jobs.size() >= mostDatasetsInBatch)
            checkBatch();
        DatasetJob& job = m_jobs.emplace_back(dataset);
        job.isSampled = !dataset.datatype->holdsPointers() && !scan::packsChunks(dataset) &&
                        scan::mayPayToPack(*dataset.valueBytes(),
                                           dataset.isChunked() ? dataset.layout->chunkBytes() : *dataset.valueBytes());
        if (layout.layoutClass == LayoutClass::Compact)
            ownChecker().checkValues({.job = &job}, layout.compactValues.first(std::min<std::uint64_t>(
                                                        layout.compactValues.size(), *dataset.valueBytes())));
        else if (job.chunks)
            queueChunks(job);
        else
            queueContiguous(job);
    }

    void queueContiguous(DatasetJob& job)
    {
        const std::uint64_t elementBytes = job.dataset.datatype->size;
        const Address start = job.dataset.layout->address;
        const Address end = m_walk.reader().end();
        const std::uint64_t wanted = job.dataset.dataspace->elements();
        const std::uint64_t present = std::min(wanted, (end.value - std::min(end, start).value) / elementBytes);
        if (present < wanted)
            ++(m_walk.file().partOfSet() ? ownChecker().totals().datasetsElsewhere
                                         : ownChecker().totals().datasetsNotRead);
        const std::uint64_t step = std::max<std::uint64_t>(PieceBatch::longestRead / elementBytes, 1);
        for (std::uint64_t first = 0; first < present && spend(std::min(step, present - first) * elementBytes);
             first += step)
            m_pieces.add({{start + first * elementBytes, std::min(step, present - first) * elementBytes}, &job, first});
    }

    void queueChunks(DatasetJob& job)
    {
        const values::ChunkFormat& chunks = *job.chunks;
        const walk::VisitChunk queueOne = [&](const walk::FoundChunk& chunk) {
            // A live writer stores a chunk before the shape that takes it in.
            if (!chunks.grid().contains(chunk.offset))
                return;
            if ((chunk.damage && !chunk.damage->fault.repair && chunk.damage->fault.code != FaultCode::Truncated) ||
                !m_walk.reader().holds(chunk.bytes) || !spend(chunk.bytes.size))
                ++ownChecker().totals().chunksNotRead;
            else
                m_pieces.add({chunk.bytes, &job, chunks.grid().ordinalOf(chunk.offset),
                              chunks.filterMaskOf(chunk.offset, chunk.filterMask)});
        };
        m_objects.walkStorage([&](const walk::FoundChunk& chunk) {
            if (chunk.count == 1)
                queueOne(chunk);
            else
                walk::forEachChunkIn(chunk, chunks.grid(), {{0}, m_walk.reader().end().value}, queueOne);
        });
    }

    /// In a sound file no two pieces share a byte, so they add up to less than its size.
    bool spend(std::uint64_t bytes)
    {
        m_queuedBytes = format::cappedSum(m_queuedBytes, bytes);
        return m_queuedBytes / 4 <= m_walk.reader().end().value && !m_stop.stop_requested();
    }

    void checkBatch()
    {
        m_pieces.check();
        for (DatasetJob& job : m_jobs) {
            if (!job.report)
                continue;
            ObjectReport& report = m_report.objects[job.dataset.address()];
            job.report->deadAttributes = std::move(report.deadAttributes);
            report = std::move(*job.report);
            for (ChunkList* list : {&report.badChunks, &report.uncheckedChunks, &report.unreadChunks})
                std::ranges::sort(list->ordinals);
            m_hasUnseenPointers |= job.dataset.datatype->usesGlobalHeap && !report.uncheckedChunks.ordinals.empty();
        }
        m_jobs.clear();
        for (const auto& checker : m_pieces.checkers()) {
            for (const Address object : checker->pointers().takeUnlinked())
                noteUnlinked(object);
        }
    }

    DataReport gather()
    {
        std::vector<ByteRange> zeros;
        std::uint64_t heapBytes = 0;
        PackingSample& packing = m_report.packing;
        for (const auto& checker : m_pieces.checkers()) {
            m_report.totals += checker->totals();
            heapBytes += checker->pointers().heapBytes();
            std::ranges::move(checker->zeros().runs(), std::back_inserter(zeros));
            const PackingSample& more = checker->packing();
            packing = {packing.plainBytes + more.plainBytes, packing.sampledBytes + more.sampledBytes,
                       packing.savedBytes + more.savedBytes};
        }
        const DataTotals& totals = m_report.totals;
        if (!m_hasUnseenPointers &&
            totals.chunksBad + totals.chunksNotRead + totals.datasetsNotRead + totals.pointersUnfollowed == 0)
            m_report.liveHeapBytes = heapBytes;
        m_report.zeroedRuns = judgeZeroRuns(m_walk.file(), m_scan, std::move(zeros), m_stop);
        m_report.unlinkedObjects.assign(m_unlinked.begin(), m_unlinked.end());
        std::ranges::sort(m_report.unlinkedObjects);
        return std::move(m_report);
    }

    Scope m_scope;
    const scan::Scan& m_scan;
    std::stop_token m_stop;
    walk::Walk m_walk;
    walk::ObjectWalk m_objects{m_walk};
    LinkedObjects m_linked;
    PieceBatch m_pieces;
    std::deque<DatasetJob> m_jobs;
    std::uint64_t m_queuedBytes = 0;
    index::AddressSet m_unlinked;
    std::vector<Address> m_unlinkedToVisit;
    bool m_hasUnseenPointers = false;
    DataReport m_report;
};

} // namespace

std::vector<Address> findUnlinkedObjects(const File& file, const scan::Scan& scan, const std::stop_token& stop)
{
    return Verifier(file, scan, stop, {}, Scope::References).run().unlinkedObjects;
}

std::optional<DataReport> verifyData(const File& file, const scan::Scan& scan, const std::stop_token& stop,
                                     const OnProgress& onProgress)
{
    DataReport report = Verifier(file, scan, stop, onProgress, Scope::AllValues).run();
    return stop.stop_requested() ? std::nullopt : std::optional(std::move(report));
}

} // namespace h5loupe::verify
