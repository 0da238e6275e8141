#include "model/cache/plan.h"

#include "model/base/text.h"
#include "model/browse/object.h"
#include "model/browse/typed_path.h"
#include "model/cache/scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <unordered_map>

namespace h5loupe::cache
{
namespace
{

using scan::ObjectIndex;
using scan::ObjectRow;
using scan::Scan;

constexpr std::uint64_t mostPathBytes = std::uint64_t{1} << 30;

Demand demandOf(const Scan& scan, const Scope& scope, const std::vector<ObjectIndex>& targets, WorkloadKind kind)
{
    // Opening an object by its path passes through all the groups above it.
    std::vector<bool> isTouched(scan.objects.size());
    std::vector<bool> isSearched(scan.objects.size());
    Demand demand;
    for (const ObjectIndex target : targets) {
        for (ObjectIndex object = target; object != ObjectIndex::None; object = scope.parentOf(object)) {
            const auto row = static_cast<std::size_t>(object);
            isSearched[row] = isSearched[row] || object != target || kind == WorkloadKind::Chunks;
            if (isTouched[row])
                break;
            isTouched[row] = true;
        }
    }
    for (std::size_t row = 0; row < scan.objects.size(); ++row) {
        if (isTouched[row])
            demand.metadataBytes += isSearched[row] ? scan.objects[row].metadataBytes() : scan.objects[row].headerBytes;
    }

    ObjectIndex heapOwner = ObjectIndex::None;
    ObjectIndex indexOwner = ObjectIndex::None;
    for (const scan::IndexRow& index : scan.indexes) {
        if (index.owner == ObjectIndex::None || !isSearched[static_cast<std::size_t>(index.owner)])
            continue;
        const ObjectRow& owner = scan.at(index.owner);
        const bool isOldGroup = index.form == index::IndexForm::BTree1 && index.type == 0;
        if (isOldGroup && owner.heapBytes > demand.heapBytes) {
            demand.heapBytes = owner.heapBytes;
            heapOwner = index.owner;
        }
        const std::uint64_t bytes = owner.indexBytes + (isOldGroup ? 0 : owner.heapBytes);
        if (bytes > demand.indexBytes) {
            demand.indexBytes = bytes;
            demand.isChunkIndex = owner.kind == format::ObjectKind::Dataset;
            indexOwner = index.owner;
        }
    }
    demand.heapOwner = heapOwner == ObjectIndex::None ? "" : scope.pathOf(heapOwner);
    demand.indexOwner = indexOwner == ObjectIndex::None ? "" : scope.pathOf(indexOwner);
    return demand;
}

class Planner
{
public:
    Planner(const format::File& file, const Scan& scan, const Scope& scope, const Workload& workload,
            StepWriter& writer, const std::function<void()>& onProgress)
        : m_file(file),
          m_scan(scan),
          m_scope(scope),
          m_workload(workload),
          m_writer(writer),
          m_onProgress(onProgress),
          m_random(workload.seed)
    {
    }

    void planWalk(std::vector<ObjectIndex> objects)
    {
        objects.resize(
            std::min<std::size_t>(objects.size(), m_workload.operations > 0 ? m_workload.operations : mostOperations));
        addObjectSteps(objects);
    }

    void planLookups(const std::vector<ObjectIndex>& objects)
    {
        std::vector<ObjectIndex> drawn(operationsFor(objects.size()));
        for (ObjectIndex& object : drawn)
            object = objects[draw(objects.size())];
        addObjectSteps(drawn);
    }

    /// Chunks are drawn by their number first, so memory follows the operations and not the size of the index.
    void planChunks(const std::vector<ObjectIndex>& datasets)
    {
        std::uint64_t total = 0;
        for (const ObjectIndex dataset : datasets)
            total = format::cappedSum(total, m_scan.at(dataset).members);
        std::vector<DrawnChunk> chunks(operationsFor(total));
        for (std::size_t turn = 0; turn < chunks.size(); ++turn)
            chunks[turn] = {.number = draw(total), .turn = turn};
        std::ranges::sort(chunks, {}, &DrawnChunk::number);

        std::vector<std::uint64_t> coordinates;
        auto wanted = chunks.begin();
        std::uint64_t end = 0;
        for (const ObjectIndex dataset : datasets) {
            const std::uint64_t first = std::exchange(end, format::cappedSum(end, m_scan.at(dataset).members));
            const auto last = std::ranges::lower_bound(wanted, chunks.end(), end, {}, &DrawnChunk::number);
            if (wanted != last)
                locateChunks(dataset, first, {wanted, last}, coordinates);
            wanted = last;
        }

        std::ranges::sort(chunks, {}, &DrawnChunk::turn);
        for (const DrawnChunk& chunk : chunks) {
            if (chunk.rank > 0)
                m_writer.addStep(chunk.path, std::span(coordinates).subspan(chunk.firstCoordinate, chunk.rank));
        }
    }

private:
    struct DrawnChunk {
        std::uint64_t number = 0;
        std::size_t turn = 0;
        StoredPath path;
        std::size_t firstCoordinate = 0;
        /// Stays 0 if the chunk was not found, as in an index that has changed since the scan.
        std::size_t rank = 0;
    };

    /// Enough to revisit each target, and for adaptive resizing to act.
    std::uint64_t operationsFor(std::uint64_t targets) const
    {
        if (m_workload.operations > 0)
            return m_workload.operations;
        return std::clamp<std::uint64_t>(format::cappedProduct(targets, 5), 10'000, 1'000'000);
    }

    /// The standard's distributions differ between libraries; this gives one order for one seed everywhere.
    std::uint64_t draw(std::uint64_t count) { return m_random() % count; }

    /// Nothing once the paths have reached their limit, which ends the workload early.
    std::optional<StoredPath> storePath(ObjectIndex object)
    {
        m_onProgress();
        if (const auto known = m_paths.find(object); known != m_paths.end())
            return known->second;
        if (m_writer.size() > mostPathBytes)
            return std::nullopt;
        return m_paths[object] = m_writer.addPath(m_scope.pathOf(object));
    }

    void addObjectSteps(const std::vector<ObjectIndex>& objects)
    {
        const auto end =
            std::ranges::find_if_not(objects, [&](ObjectIndex each) { return storePath(each).has_value(); });
        for (const ObjectIndex object : std::span(objects.begin(), end))
            m_writer.addStep(m_paths[object]);
    }

    void locateChunks(ObjectIndex dataset, std::uint64_t number, std::span<DrawnChunk> wanted,
                      std::vector<std::uint64_t>& coordinates)
    {
        const auto path = storePath(dataset);
        if (!path)
            return;
        std::stop_source stop;
        const auto visit = [&](const browse::ChunkInfo& chunk) {
            m_onProgress();
            for (; !wanted.empty() && wanted.front().number == number; wanted = wanted.subspan(1)) {
                wanted.front().path = *path;
                wanted.front().firstCoordinate = coordinates.size();
                wanted.front().rank = chunk.offset.size();
                coordinates.insert(coordinates.end(), chunk.offset.begin(), chunk.offset.end());
            }
            ++number;
            if (wanted.empty())
                stop.request_stop();
        };
        browse::forEachChunk(m_file, m_scan.at(dataset).address, visit, stop.get_token());
    }

    const format::File& m_file;
    const Scan& m_scan;
    const Scope& m_scope;
    const Workload& m_workload;
    StepWriter& m_writer;
    const std::function<void()>& m_onProgress;
    std::mt19937_64 m_random;
    std::unordered_map<ObjectIndex, StoredPath> m_paths;
};

std::vector<ObjectIndex> targetsOf(const Scan& scan, const Scope& scope, const Workload& workload)
{
    std::vector<ObjectIndex> targets = scope.objects();
    if (workload.kind == WorkloadKind::Lookup && scan.at(targets.front()).kind == format::ObjectKind::Group)
        targets.erase(targets.begin());
    if (workload.kind == WorkloadKind::Chunks) {
        std::erase_if(targets, [&](ObjectIndex object) {
            return scan.at(object).layout != format::LayoutClass::Chunked || scan.at(object).members == 0;
        });
    }
    return targets;
}

} // namespace

Result<Plan> makePlan(const format::File& file, const Scan& scan, const Workload& workload,
                      const std::function<void()>& onProgress)
{
    const auto nothingToDo = [&] {
        return fail(fmt::format("The {} workload has nothing to do: {} holds no {}. Choose another workload or path.",
                                nameOf(workload.kind), printable(workload.scope),
                                workload.kind == WorkloadKind::Chunks ? "allocated chunks" : "objects"));
    };
    const auto found = browse::resolveTypedPath(file, workload.scope);
    if (!found)
        return tl::unexpected(found.error());
    const ObjectIndex top = scan.find(found->object);
    if (!scan.pathOf(top))
        return fail(fmt::format("The scan did not reach {}.", printable(workload.scope)));
    const Scope scope(file, scan, top);
    const std::vector<ObjectIndex> targets = targetsOf(scan, scope, workload);
    if (targets.empty())
        return nothingToDo();
    auto stepFile = system::UnnamedFile::create();
    if (!stepFile)
        return tl::unexpected(stepFile.error());

    StepWriter writer(*stepFile);
    Planner planner(file, scan, scope, workload, writer, onProgress);
    if (workload.kind == WorkloadKind::Walk)
        planner.planWalk(targets);
    else if (workload.kind == WorkloadKind::Lookup)
        planner.planLookups(targets);
    else
        planner.planChunks(targets);

    const auto source = writer.finish();
    if (!source)
        return tl::unexpected(source.error());
    if (source->steps == 0)
        return nothingToDo();
    return Plan{std::move(*stepFile), *source, demandOf(scan, scope, targets, workload.kind)};
}

} // namespace h5loupe::cache
