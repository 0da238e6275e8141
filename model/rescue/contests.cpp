#include "model/rescue/contests.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

enum class Standing : std::uint8_t { Doubtful, Found, Named, Newer, OfFile };

Standing standingOf(const Scene& scene, const Entry* entry)
{
    return !entry                          ? Standing::OfFile
           : entry->isDoubtful             ? Standing::Doubtful
           : scene.isNewer(entry->foundAt) ? Standing::Newer
           : entry->isNamed                ? Standing::Named
                                           : Standing::Found;
}

struct Contender {
    ByteRange bytes;
    Entry* owner = nullptr;
    /// Null for a structure.
    content::StoredChunk* chunk = nullptr;
    Standing standing = Standing::OfFile;
    bool isNames = false;
    bool hasLost = false;
};

std::vector<Contender> contendersOf(const Scene& scene, Inventory& inventory)
{
    std::vector<Contender> all;
    for (const Claim& claim : inventory.claims())
        all.push_back({claim.bytes, claim.owner, nullptr, standingOf(scene, claim.owner), claim.isNames});
    for (Entry& entry : inventory.entries()) {
        for (content::StoredChunk& chunk : std::span(entry.chunks).first(entry.claimsChunks ? entry.chunks.size() : 0))
            all.push_back({scene.rangeOf(chunk), &entry, &chunk, standingOf(scene, &entry)});
    }
    std::ranges::sort(all, {}, [](const Contender& one) { return one.bytes.start; });
    return all;
}

void loseLink(Entry& group, NamedLink& link, const char* reason)
{
    group.lose(Harm::DamagedLinks).names.push_back({std::exchange(link.name, {}), reason});
}

} // namespace

void settleBytes(const Scene& scene, Inventory& inventory)
{
    std::vector<Contender> all = contendersOf(scene, inventory);
    // One that reaches less far than another of its standing has met that one, and lost already.
    std::array<Contender*, static_cast<std::size_t>(Standing::OfFile) + 1> furthest{};
    for (Contender& one : all) {
        for (Contender* other : furthest) {
            if (other && other->bytes.end() > one.bytes.start) {
                one.hasLost |= other->standing >= one.standing;
                other->hasLost |= one.standing >= other->standing;
            }
        }
        Contender*& peer = furthest[static_cast<std::size_t>(one.standing)];
        if (!peer || peer->bytes.end() < one.bytes.end())
            peer = &one;
    }
    for (const Contender& one : all) {
        if (one.hasLost && one.chunk) {
            one.owner->lose(Harm::Overlap).chunks.push_back(one.chunk->number);
            one.chunk->size = 0;
        } else if (one.hasLost && one.isNames) {
            one.owner->lose(Harm::DamagedLinks);
            one.owner->links.clear();
        }
    }
    for (Entry& entry : inventory.entries())
        std::erase_if(entry.chunks, [](const content::StoredChunk& chunk) { return chunk.size == 0; });
}

void settleLinks(const Scene& scene, Inventory& inventory)
{
    struct Way {
        Entry* group;
        NamedLink* link;
        std::pair<Standing, bool> weight;
    };
    std::vector<Way> ways;
    for (Entry& group : inventory.entries()) {
        for (NamedLink& link : group.links) {
            if (const Entry* target = inventory.targetOf(link); target && !target->allowsManyLinks)
                ways.push_back({&group, &link, {standingOf(scene, &group), !link.isInferred}});
        }
    }
    std::ranges::stable_sort(ways, {}, [](const Way& way) { return way.link->target; });
    for (auto first = ways.begin(), end = first; first != ways.end(); first = end) {
        end = std::find_if(first, ways.end(), [&](const Way& way) { return way.link->target != first->link->target; });
        const std::span rivals(first, end);
        // One group may be known twice: by an old header, and by the heap that its links have moved to since.
        const bool haveOneName =
            std::ranges::all_of(rivals, [&](const Way& way) { return way.link->name == first->link->name; });
        const auto weightOf = [&](const Way& way) { return std::pair(haveOneName && way.group->isNamed, way.weight); };
        const auto best = weightOf(*std::ranges::max_element(rivals, {}, weightOf));
        // Some writers do not count links, so in a finished file the sound ones all stand.
        const bool mayTie = !scene.isUnfinished && best.second == std::pair(Standing::Named, true);
        const bool isWon = mayTie || std::ranges::count(rivals, best, weightOf) == 1;
        for (const Way& way : rivals) {
            if (haveOneName && isWon && weightOf(way) != best)
                way.link->name.clear();
            else if (!isWon || weightOf(way) != best)
                loseLink(
                    *way.group, *way.link,
                    "Another link leads to the same object, which counts only one, so this name may be out of date.");
        }
    }
    for (Entry& group : inventory.entries()) {
        std::ranges::stable_sort(group.links, {}, &NamedLink::name);
        for (std::size_t next = 1; next < group.links.size(); ++next) {
            if (!group.links[next].name.empty() && group.links[next].name == group.links[next - 1].name) {
                group.links[next - 1].name.clear();
                if (next + 1 == group.links.size() || group.links[next + 1].name != group.links[next].name)
                    loseLink(group, group.links[next], "Its group holds the name twice.");
            }
        }
        std::erase_if(group.links, [](const NamedLink& link) { return link.name.empty(); });
    }
}

} // namespace h5loupe::rescue
