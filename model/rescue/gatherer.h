#pragma once

#include "model/rescue/chunk_sifter.h"
#include "model/rescue/loose_ends.h"
#include "model/rescue/salvager.h"
#include "model/walk/heap_walk.h"

namespace h5loupe::rescue
{

/// Enters objects in the inventory, with all that they lead to, as far as sound structures vouch for it.
class Gatherer : walk::WalkListener
{
public:
    Gatherer(const Scene& scene, Inventory& inventory);

    /// An empty group stands in for a root that is lost.
    void gatherRoot();
    /// A header that only the search has met. It is taken only if it is sound.
    void gatherFound(Address header);
    /// A group of which only the tree and the heap are left. Null unless they agree.
    Entry* gatherHeadless(const format::SymbolTable& table);
    /// For links that were added since.
    void followLinks(const Entry& group);

    /// False once false finds have taken many times the file to read.
    bool mayGoOn() const { return m_spent <= m_budget; }
    LooseEnds& looseEnds() { return m_ends; }
    Salvager& salvager() { return m_salvager; }
    ChunkSifter& sifter() { return m_sifter; }

private:
    struct Met {
        StructureRef ref;
        std::uint64_t size = 0;
        bool isDoubtful = false;
    };

    void onStructure(const StructureRef& ref, std::uint64_t size, bool isDoubtful) override;
    void queue(Address object, bool isReferenced = false);
    void drain();
    void take(Address header, bool isOnlyFound);
    Entry& enter(Salvager::Salvaged& salvaged);
    Entry& enterHeadless(Address header, const std::optional<format::SymbolTable>& table);
    void takeLinks(Entry& entry);
    void takeSymbolTable(Entry& entry, const format::SymbolTable& table);
    void takeValues(Entry& entry, content::Array& array);
    void followReferences(const Entry& entry, content::Object& object);
    /// Enters what was met since the last call. Returns whether any of it was damaged.
    bool settleMet(Entry* entry);
    void addLink(Entry& entry, const format::LinkMessage& link);

    const Scene& m_scene;
    Inventory& m_inventory;
    Salvager m_salvager;
    ChunkSifter m_sifter{m_scene};
    LooseEnds m_ends;
    std::vector<Met> m_met;
    std::deque<Address> m_queue;
    index::AddressSet m_seen;
    index::AddressSet m_referenced;
    /// A parent keeps a copy of where a group's tree and heap lie.
    std::map<Address, format::SymbolTable> m_cachedTables;
    bool m_isSearching = false;
    std::uint64_t m_spent = 0;
    std::uint64_t m_budget;
};

} // namespace h5loupe::rescue
