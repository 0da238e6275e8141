#include "model/scan/all_objects.h"

#include "model/base/text.h"
#include "model/index/address_set.h"
#include "model/scan/radix_sort.h"
#include "model/source/remote.h"
#include "model/system/parallel.h"

namespace h5loupe::scan
{
namespace
{

constexpr std::size_t mostThreads = source::Remote::requestsAtOnce;

template <typename Item>
void moveAppend(std::vector<Item>& all, std::vector<Item>& more)
{
    if (all.empty())
        all.swap(more);
    all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
    more = std::vector<Item>();
}

class WaveWalker
{
public:
    WaveWalker(const File& file, Scan& scan, WalkResults& walked, const std::stop_token& stop, ProgressMeter& progress)
        : m_file(file), m_scan(scan), m_walked(walked), m_progress(progress)
    {
        // Over a network, each thread spends its time waiting for one request.
        const std::size_t threads = file.isRemote() ? mostThreads : std::min<std::size_t>(system::processorCount(), 4);
        for (std::size_t thread = 0; thread < threads; ++thread)
            m_scanners.push_back(std::make_unique<ObjectScanner>(file, stop, progress, walked.claims));
    }

    void run(std::span<const Address> unlinked)
    {
        m_nameless.assign(unlinked.begin(), unlinked.end());
        m_scan.pageBytes = m_scanners.front()->scanFileStructures().pageBytes;
        admit({m_file.superblock().root});
        for (std::size_t done = 0; done < m_scan.objects.size() && !firstWalk().reader().isStopped();) {
            scanWave(std::exchange(done, m_scan.objects.size()));
            admitCandidates();
            // Objects with no path wait until every path has been followed.
            if (done == m_scan.objects.size()) {
                std::ranges::sort(m_nameless);
                for (const Address address : std::exchange(m_nameless, {}))
                    admit({address});
            }
        }
        gather();
    }

private:
    walk::Walk& firstWalk() { return m_scanners.front()->walk(); }

    bool isKnown(Address address) const
    {
        return m_known.contains(address) || std::ranges::any_of(m_largeWaves, [&](const auto& wave) {
                   return std::ranges::binary_search(std::span(m_scan.objects).subspan(wave.first, wave.second),
                                                     address, {}, &ObjectRow::address);
               });
    }

    void admit(const Candidate& candidate, bool isHashed = true)
    {
        if (m_scan.objects.size() >= format::limits::objects) {
            if (!std::exchange(m_isFull, true)) {
                firstWalk().report({FaultCode::Limit, m_file.superblock().status.ref,
                                    "it leads to more than " + countOf(format::limits::objects, "object") +
                                        ", where the scan stopped"},
                                   {});
            }
        } else if (!candidate.address.isDefined() || !isKnown(candidate.address)) {
            if (isHashed && candidate.address.isDefined())
                m_known.insert(candidate.address);
            ObjectRow& row = m_scan.objects.emplace_back();
            row.address = candidate.address;
            row.nameStart = candidate.nameStart;
            row.nameLength = candidate.nameLength;
            row.parent = candidate.parent;
        }
    }

    void scanWave(std::size_t first)
    {
        const std::size_t end = m_scan.objects.size();
        m_progress.setObjectsKnown(end);
        // Listing so many links took tens of megabytes, in pieces too small for the claims.
        if (end - first > 250'000)
            system::returnFreedMemory();
        const std::size_t batch = std::clamp<std::size_t>((end - first) / (4 * m_scanners.size()), 1, 2048);
        // Most objects have a header and values, and some a continuation.
        m_walked.claims.expect(3 * (end - first));
        std::atomic<std::size_t> threads = 0;
        system::forEachInParallel(format::divideUp(end - first, batch), m_scanners.size(), [&] {
            return [&, thread = threads++](std::size_t number) {
                const std::size_t start = first + number * batch;
                scanBatch(thread, start, std::min(batch, end - start));
            };
        });
    }

    void scanBatch(std::size_t thread, std::size_t start, std::size_t count)
    {
        ObjectScanner& scanner = *m_scanners[thread];
        const std::span rows = std::span(m_scan.objects).subspan(start, count);
        scanner.walk().reader().forEachInAddressOrder(
            count, [&](std::size_t index) { return ByteRange{rows[index].address, format::likelyHeaderBytes}; },
            [&](std::size_t index) {
                ObjectRow& row = rows[index];
                if (scanner.walk().mayFollow({})) {
                    scanner.scanObject(static_cast<ObjectIndex>(start + index), row,
                                       row.parent == ObjectIndex::None ? Address() : m_scan.at(row.parent).address);
                }
                // Until gather(), it also says whose pool holds the shape.
                row.shapeStart = row.shapeStart * mostThreads + thread;
            });
    }

    bool isObjectHeader(Address address)
    {
        const format::ObjectContent object = readObject(firstWalk().shared(), objectHeaderRef(address));
        return object.header.status().isReadable && kindOf(object) != ObjectKind::Unknown;
    }

    void admitCandidates()
    {
        std::vector<Candidate> candidates;
        for (const auto& scanner : m_scanners) {
            ThreadResults& results = scanner->results();
            radixSort(results.unsureCandidates, [](const Candidate& candidate) { return candidate.address.value; });
            for (const Candidate& candidate : std::exchange(results.unsureCandidates, {})) {
                if (firstWalk().mayFollow({}) && !isKnown(candidate.address) && isObjectHeader(candidate.address))
                    results.candidates.push_back(candidate);
            }
            for (Candidate& candidate : results.candidates)
                candidate.nameStart += m_scan.names.size();
            if (m_scan.names.empty())
                m_scan.names.swap(results.names);
            m_scan.names += std::exchange(results.names, {});
            moveAppend(candidates, results.candidates);
            moveAppend(m_nameless, results.namelessObjects);
        }
        radixSort(candidates, [](const Candidate& candidate) { return candidate.address.value; });
        system::reserveMore(m_scan.objects, candidates.size());
        // A wave is in order of address, so a large one is cheaper to search as it is than to put in the set.
        const bool isHashed = candidates.size() < 4096 || m_largeWaves.size() >= 8;
        const std::size_t first = m_scan.objects.size();

        // Of several links to one object, the same one wins however the threads ran.
        const auto rank = [&](const Candidate& candidate) {
            return std::pair(candidate.parent,
                             std::string_view(m_scan.names).substr(candidate.nameStart, candidate.nameLength));
        };
        for (std::size_t index = 0; index < candidates.size();) {
            const Candidate* best = &candidates[index];
            for (++index; index < candidates.size() && candidates[index].address == best->address; ++index)
                best = rank(candidates[index]) < rank(*best) ? &candidates[index] : best;
            if (best->parent == ObjectIndex::None)
                m_nameless.push_back(best->address);
            else
                admit(*best, isHashed);
        }
        if (!isHashed)
            m_largeWaves.emplace_back(first, m_scan.objects.size() - first);
    }

    void gather()
    {
        m_known = index::AddressSet();
        std::vector<std::uint64_t> poolStarts;
        FeatureTally features;
        for (const auto& scanner : m_scanners) {
            ThreadResults& results = scanner->results();
            poolStarts.push_back(m_scan.dimensions.size());
            moveAppend(m_scan.dimensions, results.dimensions);
            moveAppend(m_scan.indexes, results.indexes);
            m_walked.claims.add(results.claims);
            moveAppend(m_walked.doubtfulClaims, results.doubtfulClaims);
            moveAppend(m_scan.chunkedDatasets, results.chunkedDatasets);
            moveAppend(m_scan.packedDatasets, results.packedDatasets);
            moveAppend(m_scan.pluginUses, results.pluginUses);
            moveAppend(m_scan.externalLinks, results.externalLinks);
            moveAppend(m_scan.datasetsElsewhere, results.datasetsElsewhere);
            m_walked.hidesHeapValues |= results.hidesHeapValues;
            moveAppend(m_walked.globalHeaps, results.globalHeaps);
            std::ranges::move(scanner->walk().damages(), std::back_inserter(m_scan.damages));
            m_walked.usesGlobalHeaps |= results.usesGlobalHeaps;
            m_scan.storesReferences |= results.storesReferences;
            features.add(results.features);
            std::tie(m_scan.largestLocalHeapBytes, m_scan.largestLocalHeapOwner) =
                std::max({m_scan.largestLocalHeapBytes, m_scan.largestLocalHeapOwner}, results.largestLocalHeap);
            m_scan.readCalls += scanner->walk().reader().readCalls();
            m_scan.bytesRead += scanner->walk().reader().bytesRead();
        }
        for (ObjectRow& row : m_scan.objects)
            row.shapeStart = row.rank ? poolStarts[row.shapeStart % mostThreads] + row.shapeStart / mostThreads : 0;
        features.writeTo(m_scan);
        std::ranges::stable_sort(m_scan.indexes, {}, &IndexRow::owner);
        std::ranges::sort(m_scan.packedDatasets, {}, &PackedDataset::object);
        std::ranges::stable_sort(m_scan.pluginUses, {}, &PluginUse::object);
        std::ranges::sort(m_scan.externalLinks, {},
                          [](const ExternalLinkRow& link) { return std::tie(link.group, link.name); });
        std::ranges::sort(m_scan.datasetsElsewhere);
    }

    const File& m_file;
    Scan& m_scan;
    WalkResults& m_walked;
    ProgressMeter& m_progress;
    std::vector<std::unique_ptr<ObjectScanner>> m_scanners;
    index::AddressSet m_known;
    /// The first row and the size of each wave that is not in m_known.
    std::vector<std::pair<std::size_t, std::size_t>> m_largeWaves;
    std::vector<Address> m_nameless;
    bool m_isFull = false;
};

} // namespace

void walkAllObjects(const File& file, std::span<const Address> unlinked, Scan& scan, WalkResults& walked,
                    const std::stop_token& stop, ProgressMeter& progress)
{
    WaveWalker(file, scan, walked, stop, progress).run(unlinked);
}

} // namespace h5loupe::scan
