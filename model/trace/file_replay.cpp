// docs/reads.md states these thresholds.

#include "model/trace/file_replay.h"

#include "model/browse/index_tree.h"
#include "model/trace/dataset_use.h"
#include "model/trace/plot_grid.h"
#include "model/trace/retry_recording.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace h5loupe::trace
{

namespace
{

using scan::ObjectIndex;

/// All reads that start at one offset.
struct ReadBlock {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
    std::uint32_t reads = 0;
    std::uint32_t longest = 0;
    /// When it was last read, counted in reads of the file from 1.
    std::uint32_t lastTurn = 0;
    bool wasRepeated = false;
    Target target;
};

/// Offsets are often multiples of a power of two, which the map would put in one bucket.
struct OffsetHash {
    std::size_t operator()(std::uint64_t offset) const { return (offset * 0x9e3779b97f4a7c15) >> 24; }
};

class FileReplay
{
public:
    FileReplay(const TracedFile& traced, const std::stop_token& stop)
        : m_traced(traced), m_stop(stop), m_map(traced, stop)
    {
    }

    FileReads run(const RunFacts& facts) &&
    {
        describeFile();
        const std::uint64_t highestOffset = measureSpan();
        PlotGrid grid(m_reads, highestOffset);
        for (const Session& session : m_traced.sessions)
            replay(session, grid);
        tallyBlocks();
        findMetadataThrash();
        findReopening();
        listObjects();
        m_reads.retries = recordRetries(m_traced, m_reads, facts, m_map);
        return std::move(m_reads);
    }

private:
    struct ObjectState {
        Tally tally;
        std::unique_ptr<DatasetUse> use;
        /// The turn at which its header was last read. A refresh reads it again, and drops the chunks and the index.
        std::uint32_t headerTurn = 0;
        std::uint32_t sessionTurn = 0;
        std::uint64_t repeatedMetadataBytes = 0;
    };

    void describeFile()
    {
        m_reads.path = m_traced.path;
        if (m_map.file() == nullptr) {
            m_reads.standing = FileReads::Standing::Unreadable;
            m_reads.whyUnreadable = m_map.problem();
            return;
        }
        const source::Identity& now = m_map.file()->stamp();
        if (now.size != m_traced.state.bytes ||
            std::chrono::nanoseconds(now.modified.time_since_epoch()).count() != m_traced.state.modifiedNanoseconds)
            m_reads.standing = FileReads::Standing::Changed;
    }

    /// Returns the highest offset.
    std::uint64_t measureSpan()
    {
        std::uint64_t first = format::allOnes;
        std::uint64_t last = 0;
        std::uint64_t highest = 0;
        for (const Session& session : m_traced.sessions) {
            for (const Read& read : session.reads) {
                first = std::min(first, read.nanoseconds);
                last = std::max(last, read.nanoseconds);
                highest = std::max(highest, read.offset);
            }
        }
        m_reads.start = secondsOf(std::min(first, last));
        m_reads.end = secondsOf(last);
        return highest;
    }

    ObjectState& stateOf(ObjectIndex object)
    {
        if (m_lastState == nullptr || object != m_lastObject) {
            m_lastObject = object;
            m_lastState = &m_objects[object];
        }
        return *m_lastState;
    }

    /// Null unless it is a chunked dataset.
    DatasetUse* useOf(ObjectIndex object)
    {
        ObjectState& state = stateOf(object);
        if (const MappedDataset* dataset = state.use == nullptr ? m_map.dataset(object) : nullptr)
            state.use = std::make_unique<DatasetUse>(*dataset);
        if (state.use != nullptr && std::exchange(state.sessionTurn, m_sessionTurn) != m_sessionTurn)
            state.use->forget();
        return state.use.get();
    }

    void replay(const Session& session, PlotGrid& grid)
    {
        m_sessionTurn = ++m_turn;
        m_sessionMetadataBytes = 0;
        auto call = session.calls.begin();
        for (std::size_t done = 0; done <= session.reads.size() && !m_stop.stop_requested(); ++done) {
            for (; call != session.calls.end() && call->readsBefore <= done; ++call) {
                if (DatasetUse* use = m_map.scan() != nullptr ? useOf(m_map.scan()->find(call->dataset)) : nullptr)
                    use->noteCall(*call);
            }
            if (done < session.reads.size())
                grid.add(replay(session.reads[done]), m_reads.plot);
        }
        m_workingMetadataBytes = std::max(m_workingMetadataBytes, m_sessionMetadataBytes);
    }

    PlotPoint replay(const Read& read)
    {
        const auto [entry, isNew] = m_blockAt.try_emplace(read.offset, static_cast<std::uint32_t>(m_blocks.size()));
        if (isNew)
            m_blocks.push_back({.offset = read.offset, .target = m_map.targetAt(read.offset, read.signature)});
        ReadBlock& block = m_blocks[entry->second];
        const std::uint32_t lastTurn = std::exchange(block.lastTurn, ++m_turn);
        // libhdf5 reads a header's first bytes, and then all of it.
        const bool isRepeat = read.size <= block.longest;
        ++block.reads;
        block.bytes += read.size;
        block.longest = std::max(block.longest, read.size);

        const Target& target = block.target;
        const bool isMetadata = format::isMetadata(infoOf(target.kind).family);
        if (target.chunk != Target::noChunk)
            useOf(target.owner)->noteRead(target.chunk, {m_map.addressOf(read.offset), read.size});
        else if (isMetadata)
            replayMetadata(block, read.size, isRepeat ? lastTurn : 0);
        using enum PlotPoint::Kind;
        return {isRepeat ? Repeated : isMetadata ? Metadata : Values, secondsOf(read.nanoseconds), read.offset};
    }

    void replayMetadata(ReadBlock& block, std::uint32_t size, std::uint32_t lastTurn)
    {
        const Target& target = block.target;
        ObjectState& owner = stateOf(target.owner);
        if (target.kind == StructureKind::ObjectHeader) {
            owner.headerTurn = m_turn;
            if (owner.use != nullptr)
                owner.use->forget();
        }
        if (lastTurn <= m_sessionTurn) {
            m_sessionMetadataBytes += size;
            return;
        }
        // An index with no owner is one that a SWMR writer has left behind.
        const bool wasRefreshed =
            target.owner == ObjectIndex::None || (owner.use != nullptr && lastTurn < owner.headerTurn);
        if (infoOf(target.kind).family == format::Family::Index && wasRefreshed)
            return;
        if (!std::exchange(block.wasRepeated, true))
            m_repeatedSetBytes += size;
        owner.repeatedMetadataBytes += size;
        m_repeatedBytes[static_cast<std::size_t>(target.kind)] += size;
    }

    void tally(const Target& target, const Tally& part)
    {
        m_reads.total += part;
        m_reads.kinds[target.kind] += part;
        stateOf(target.owner).tally += part;
    }

    /// A driver that loads the whole file, or a page of it, is after more than the first structure.
    bool spreadOverExtents(const ReadBlock& block, std::uint64_t covered)
    {
        const scan::Scan* scan = m_map.scan();
        const ByteRange range{m_map.addressOf(block.offset), block.longest};
        const scan::Extent* extent =
            scan != nullptr && block.longest >= 64 << 10 ? scan->extentAt(range.start) : nullptr;
        if (extent == nullptr || extent->bytes.end() >= range.end() || block.target.chunk != Target::noChunk ||
            range.end() > scan->extents.back().bytes.end())
            return false;
        tally(block.target, {block.reads, block.bytes % block.longest});
        const Address fresh = m_map.addressOf(covered);
        for (; extent != std::to_address(scan->extents.end()) && extent->bytes.start < range.end(); ++extent) {
            const Address start = std::max(extent->bytes.start, range.start);
            const Address end = std::min(extent->bytes.end(), range.end());
            tally({.owner = extent->owner, .kind = extent->kind},
                  {0, (end.value - start.value) * (block.bytes / block.longest),
                   end.value - std::clamp(fresh, start, end).value});
        }
        return true;
    }

    void tallyBlocks()
    {
        m_blockAt = {};
        std::ranges::sort(m_blocks, {}, &ReadBlock::offset);
        std::uint64_t covered = 0;
        for (auto block = m_blocks.begin(); block != m_blocks.end(); ++block) {
            const std::uint64_t end = format::cappedSum(block->offset, block->longest);
            if (spreadOverExtents(*block, covered)) {
                m_spreadEnd = std::max(m_spreadEnd, end);
            } else {
                // A guessed length runs into the next structure, whose bytes they are if it is read too.
                const std::uint64_t reach = std::max(covered, end);
                const std::uint64_t own = block + 1 != m_blocks.end() ? std::min(reach, block[1].offset) : reach;
                tally(block->target, {block->reads, block->bytes, own - std::clamp(m_spreadEnd, block->offset, own)});
            }
            covered = std::max(covered, end);
            if (browse::isIndexNode(block->target.kind))
                m_reads.nodeReads[m_map.addressOf(block->offset)] += block->reads;
        }
    }

    Finding findingOn(ObjectIndex object, Cause cause) const
    {
        if (object == ObjectIndex::None)
            return {std::move(cause)};
        return {std::move(cause), m_map.scan()->at(object).address, m_map.scan()->pathOf(object)};
    }

    void findMetadataThrash()
    {
        std::uint64_t repeated = 0;
        for (const std::uint64_t bytes : m_repeatedBytes)
            repeated += bytes;
        // What fits the smallest default cache is read again only because a reader polls.
        if (m_repeatedSetBytes <= cache::mebibyte ||
            repeated < std::max(2 * m_workingMetadataBytes, 8 * cache::mebibyte))
            return;
        const auto kind = std::ranges::max_element(m_repeatedBytes) - m_repeatedBytes.begin();
        MetadataThrash thrash{m_workingMetadataBytes, repeated, static_cast<StructureKind>(kind)};
        if (const std::uint64_t needed = m_workingMetadataBytes + m_workingMetadataBytes / 16;
            needed <= cache::sizeCeiling)
            thrash.neededBytes = std::bit_ceil(std::max(needed, 4 * cache::mebibyte));
        const auto worst = std::ranges::find_if(
            m_objects, [&](const auto& entry) { return entry.second.repeatedMetadataBytes > repeated / 2; });
        m_reads.findings.push_back(findingOn(worst != m_objects.end() ? worst->first : ObjectIndex::None, thrash));
    }

    void findReopening()
    {
        std::map<ProcessId, std::uint64_t> openings;
        for (const Session& session : m_traced.sessions) {
            // One read is only a look at the signature.
            openings[session.process] += session.reads.size() > 1 ? 1 : 0;
        }
        std::uint64_t most = 0;
        for (const auto& [process, count] : openings) {
            most = std::max(most, count);
            m_reads.openings += count;
        }
        m_reads.processes = openings.size();
        if (most >= 10)
            m_reads.findings.push_back({FileReopened{most, m_reads.total.bytes, m_reads.total.distinctBytes}});
    }

    void listObjects()
    {
        std::vector<std::pair<ObjectIndex, const ObjectState*>> order;
        for (const auto& [object, state] : m_objects) {
            if (object != ObjectIndex::None)
                order.emplace_back(object, &state);
        }
        std::ranges::sort(order, {},
                          [](const auto& entry) { return std::pair(~entry.second->tally.bytes, entry.first); });
        constexpr std::size_t mostFindings = 20;
        for (const auto& [object, state] : order) {
            ObjectReads& reads = m_reads.objects.emplace_back(m_map.scan()->at(object).address,
                                                              m_map.scan()->pathOf(object), state->tally);
            if (state->use == nullptr)
                continue;
            reads.chunked = state->use->summary();
            if (m_reads.findings.size() >= mostFindings)
                continue;
            for (Cause& cause : state->use->causes(*reads.chunked))
                m_reads.findings.push_back(findingOn(object, std::move(cause)));
        }
    }

    const TracedFile& m_traced;
    std::stop_token m_stop;
    FileMap m_map;
    FileReads m_reads;

    std::vector<ReadBlock> m_blocks;
    tsl::robin_map<std::uint64_t, std::uint32_t, OffsetHash> m_blockAt;
    std::unordered_map<ObjectIndex, ObjectState> m_objects;
    ObjectIndex m_lastObject = ObjectIndex::None;
    ObjectState* m_lastState = nullptr;
    std::uint32_t m_turn = 0;
    std::uint32_t m_sessionTurn = 0;
    /// Distinct bytes before this offset are counted already.
    std::uint64_t m_spreadEnd = 0;

    /// The distinct metadata of this session, and of the one that had most.
    std::uint64_t m_sessionMetadataBytes = 0;
    std::uint64_t m_workingMetadataBytes = 0;
    /// Metadata that a larger cache would have kept: all that was read again, by kind, and its distinct bytes.
    std::array<std::uint64_t, format::structureKindCount> m_repeatedBytes{};
    std::uint64_t m_repeatedSetBytes = 0;
};

} // namespace

FileReads replayFile(const TracedFile& traced, const RunFacts& run, const std::stop_token& stop)
{
    return FileReplay(traced, stop).run(run);
}

} // namespace h5loupe::trace
