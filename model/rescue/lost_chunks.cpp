#include "model/rescue/lost_chunks.h"

#include "model/format/btree1/btree1.h"
#include "model/rescue/stray_blocks.h"
#include "model/rescue/stray_leaves.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

using format::ChunkIndexType;

class ChunkRecovery
{
public:
    ChunkRecovery(const Scene& scene, const search::Marks& marks, Gatherer& gatherer, Inventory& inventory)
        : m_scene(scene), m_gatherer(gatherer), m_inventory(inventory), m_arrayBlocks(sortArrayBlocks(m_reader, marks))
    {
        m_oldNodes = marks.of(StructureKind::BTree1Node);
        m_newLeaves = marks.of(StructureKind::BTree2Leaf);
        if (!m_oldNodes.empty() || !m_newLeaves.empty()) {
            // Found objects have claimed some of the marks by now.
            const Ranges unclaimed = inventory.unclaimed(scene);
            const auto isClaimed = [&](Address node) { return format::touching(unclaimed, {node, 1}).empty(); };
            std::erase_if(m_oldNodes, isClaimed);
            std::erase_if(m_newLeaves, isClaimed);
        }
        for (const Address address : m_oldNodes) {
            scene.room.advance(0);
            // No two nodes overlap, so false starts within one cost nothing.
            if (!m_oldLeaves.empty() && m_oldLeaves.rbegin()->second.bytes.contains(address) &&
                !m_oldLeaves.rbegin()->second.isTorn)
                continue;
            if (auto leaf = spend() ? readOldLeaf(m_reader, address) : std::nullopt)
                m_oldLeaves.emplace(address, std::move(*leaf));
        }
        for (const TornIndex& torn : gatherer.looseEnds().indexes)
            m_pointedTo.insert(torn.doubtfulNodes.begin(), torn.doubtfulNodes.end());
    }

    void run()
    {
        const std::vector<TornIndex>& indexes = m_gatherer.looseEnds().indexes;
        for (const TornIndex& torn : indexes)
            withDataset(torn, &ChunkRecovery::takeWhatPointersProve);
        // An unfinished file has the nodes of datasets that never reached the disk, which may fit just as well.
        for (const auto step : {&ChunkRecovery::listWhatFits, &ChunkRecovery::takeWhatFitsAlone}) {
            for (const TornIndex& torn : indexes) {
                if (torn.isDamaged && !m_scene.isUnfinished)
                    withDataset(torn, step);
            }
        }
        for (auto& [address, leaf] : m_oldLeaves) {
            if (!m_taken.contains(address)) {
                m_inventory.claims().push_back({{address, 8}});
                m_gatherer.looseEnds().voids.push_back(leaf.bytes);
                std::ranges::move(leaf.chunks, std::back_inserter(m_gatherer.looseEnds().leads));
            }
        }
    }

private:
    struct Dataset {
        const TornIndex& torn;
        const format::ObjectContent& stored;
        content::Array& array;
        ChunkPlacer placer;
    };

    bool spend()
    {
        m_tries -= std::min<std::uint64_t>(m_tries, 1);
        return m_tries > 0;
    }

    void withDataset(const TornIndex& torn, void (ChunkRecovery::*step)(Dataset&))
    {
        m_scene.room.advance(0);
        Salvager& salvager = m_gatherer.salvager();
        content::Array array = salvager.salvage(torn.entry->address).object.dataset->array;
        Dataset dataset{torn, salvager.stored(), array, {m_scene.file, salvager.stored(), array}};
        if (dataset.stored.layout->address.isDefined())
            (this->*step)(dataset);
        if (!array.chunks.empty())
            m_gatherer.sifter().sift(array, *torn.entry, true);
    }

    void take(Dataset& dataset, std::span<const Lead> chunks)
    {
        for (const Lead& lead : chunks) {
            if (const index::ChunkRecord record = lead.record();
                dataset.placer.allows(record) && dataset.placer.grid().contains(record.offset))
                dataset.array.chunks.push_back(dataset.placer.place(record));
            else if (dataset.placer.allows(record))
                m_gatherer.looseEnds().leads.push_back(lead);
        }
    }

    void take(Dataset& dataset, const StrayLeaf& leaf)
    {
        m_taken.insert(leaf.bytes.start);
        m_inventory.claims().push_back({{leaf.bytes.start, leaf.isTorn ? 8 : leaf.bytes.size}, dataset.torn.entry});
        // A leaf that disagrees with its parent may be wrong in its first or last key, which its own order cannot show.
        const bool isBlamed = !m_scene.isUnfinished && dataset.stored.layout->index == ChunkIndexType::BTree1 &&
                              !format::touching(m_voids, {leaf.bytes.start, 1}).empty();
        if (!isBlamed)
            take(dataset, leaf.chunks);
        else if (leaf.chunks.size() > 2)
            take(dataset, std::span(leaf.chunks).subspan(1, leaf.chunks.size() - 2));
    }

    std::optional<StrayLeaf> leafAt(const Dataset& dataset, Address address)
    {
        if (m_taken.contains(address) || !spend())
            return std::nullopt;
        if (dataset.stored.layout->index == ChunkIndexType::BTree2)
            return std::ranges::binary_search(m_newLeaves, address)
                       ? readNewLeaf(m_reader, address, dataset.stored, dataset.placer.grid())
                       : std::nullopt;
        const auto found = m_oldLeaves.find(address);
        return found != m_oldLeaves.end() && found->second.chunks.front().offset.size() == dataset.placer.grid().rank()
                   ? std::optional(found->second)
                   : std::nullopt;
    }

    void takeWhatPointersProve(Dataset& dataset)
    {
        const ChunkIndexType type = dataset.stored.layout->index;
        if (isAnyOf(type, ChunkIndexType::FixedArray, ChunkIndexType::ExtensibleArray) &&
            (dataset.torn.isDamaged || m_arrayBlocks.contains(dataset.stored.layout->address))) {
            const ArrayFinds finds =
                readArrayBlocks(m_reader, m_arrayBlocks, dataset.stored, dataset.placer.grid(), m_scene.isUnfinished);
            for (const ByteRange block : finds.blocks)
                m_inventory.claims().push_back({block, dataset.torn.entry});
            take(dataset, finds.chunks);
        }
        if (!isAnyOf(type, ChunkIndexType::BTree1, ChunkIndexType::BTree2))
            return;
        std::vector<Address> own = dataset.torn.soundNodes;
        for (const Address address : dataset.torn.doubtfulNodes) {
            if (const auto leaf = leafAt(dataset, address)) {
                take(dataset, *leaf);
                own.push_back(address);
            }
        }
        if (type == ChunkIndexType::BTree1 && !m_oldLeaves.empty())
            followSiblings(dataset, std::move(own));
    }

    /// Two leaves belong together if each names the other.
    void followSiblings(Dataset& dataset, std::vector<Address> own)
    {
        while (!own.empty()) {
            const Address address = own.back();
            own.pop_back();
            const format::BTree1Node node =
                readBTree1Node(m_reader, {StructureKind::BTree1Node, address}, {dataset.placer.grid().rank()});
            for (const auto& [sibling, back] :
                 {std::pair{node.left, &StrayLeaf::right}, {node.right, &StrayLeaf::left}}) {
                if (const auto leaf = leafAt(dataset, sibling); leaf && (*leaf).*back == address) {
                    take(dataset, *leaf);
                    own.push_back(sibling);
                }
            }
        }
    }

    void listWhatFits(Dataset& dataset)
    {
        const ChunkIndexType type = dataset.stored.layout->index;
        const std::vector<content::StoredChunk>& present = dataset.torn.entry->chunks;
        if (!isAnyOf(type, ChunkIndexType::BTree1, ChunkIndexType::BTree2) ||
            present.size() == dataset.array.tiling.chunks())
            return;
        const std::size_t rank = dataset.placer.grid().rank();
        if (type == ChunkIndexType::BTree1 && !m_foreignByRank.contains(rank))
            m_foreignByRank[rank] = nodesOfStrayTrees(m_reader, m_oldNodes, rank, m_pointedTo);
        std::vector<StrayLeaf>& fitting = m_fitting[dataset.torn.entry];
        std::set<std::uint64_t> numbers;
        bool isContested = false;
        for (const Address address : type == ChunkIndexType::BTree1 ? m_oldNodes : m_newLeaves) {
            auto leaf = type == ChunkIndexType::BTree1 && m_foreignByRank[rank].contains(address)
                            ? std::nullopt
                            : leafAt(dataset, address);
            const auto fits = [&](const Lead& lead) {
                return dataset.placer.allows(lead.record()) && dataset.placer.grid().contains(lead.record().offset);
            };
            if (!leaf || !std::ranges::all_of(leaf->chunks, fits))
                continue;
            // A second chunk for one place shows that there are leaves of a dataset just like this.
            for (const Lead& lead : leaf->chunks) {
                const std::uint64_t number = dataset.placer.place(lead.record()).number;
                isContested |= !numbers.insert(number).second ||
                               std::ranges::binary_search(present, number, {}, &content::StoredChunk::number);
            }
            ++m_suitors[address];
            fitting.push_back(std::move(*leaf));
        }
        if (isContested)
            fitting.clear();
    }

    void takeWhatFitsAlone(Dataset& dataset)
    {
        for (const StrayLeaf& leaf : m_fitting[dataset.torn.entry]) {
            if (m_suitors[leaf.bytes.start] == 1 && m_tries > 0)
                take(dataset, leaf);
        }
    }

    const Scene& m_scene;
    Gatherer& m_gatherer;
    Inventory& m_inventory;
    format::Reader m_reader{m_scene.file, m_scene.room.stop};
    BlocksByArray m_arrayBlocks;
    Ranges m_voids = format::joined(m_gatherer.looseEnds().voids);
    std::vector<Address> m_oldNodes;
    std::vector<Address> m_newLeaves;
    std::map<Address, StrayLeaf> m_oldLeaves;
    index::AddressSet m_pointedTo;
    index::AddressSet m_taken;
    std::map<std::size_t, index::AddressSet> m_foreignByRank;
    std::map<const Entry*, std::vector<StrayLeaf>> m_fitting;
    std::map<Address, std::size_t> m_suitors;
    /// Each dataset may try each leaf, which must not grow faster than the file.
    std::uint64_t m_tries = m_scene.file.fileBytes() / 256 + 20'000;
};

} // namespace

void recoverChunks(const Scene& scene, const search::Marks& marks, Gatherer& gatherer, Inventory& inventory)
{
    ChunkRecovery(scene, marks, gatherer, inventory).run();
}

} // namespace h5loupe::rescue
