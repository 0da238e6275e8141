#include "model/session/link_search.h"

#include "model/session/display.h"
#include "model/session/location.h"

#include <deque>
#include <set>

namespace h5loupe::session
{
namespace
{

using format::ObjectKind;

/// One kind a link.
std::vector<ObjectKind> kindsOfTargets(const format::File& file, const scan::Scan* scan,
                                       const std::vector<browse::Link>& links, const std::stop_token& stop)
{
    std::vector<ObjectKind> kinds(links.size(), ObjectKind::Unknown);
    std::vector<std::size_t> unknown;
    std::vector<format::Address> addresses;
    for (std::size_t position = 0; position < links.size() && !stop.stop_requested(); ++position) {
        if (links[position].kind != format::LinkKind::Hard)
            continue;
        const auto index = scan != nullptr ? scan->find(links[position].target) : scan::ObjectIndex::None;
        if (index != scan::ObjectIndex::None) {
            kinds[position] = scan->at(index).kind;
        } else {
            unknown.push_back(position);
            addresses.push_back(links[position].target);
        }
    }
    constexpr std::size_t batch = 10'000;
    for (std::size_t first = 0; first < addresses.size() && !stop.stop_requested(); first += batch) {
        const auto some = std::span(addresses).subspan(first, std::min(batch, addresses.size() - first));
        std::size_t next = first;
        for (const browse::ObjectSummary& summary : browse::summariseObjects(file, some, stop))
            kinds[unknown[next++]] = summary.kind;
    }
    return kinds;
}

/// Groups keep only their parent and name, as the paths of a deep chain would take quadratic room.
struct SearchedGroup {
    format::Address address;
    const SearchedGroup* parent = nullptr;
    std::string name;

    std::string path() const
    {
        std::vector<const SearchedGroup*> chain;
        for (const SearchedGroup* group = this; group->parent != nullptr; group = group->parent)
            chain.push_back(group);
        std::string joined;
        for (auto group = chain.rbegin(); group != chain.rend(); ++group)
            joined.append("/").append((*group)->name);
        return joined;
    }
};

} // namespace

LinkMatches searchLinks(const format::File& file, const scan::Scan* scan, const QString& text,
                        const std::stop_token& stop)
{
    LinkMatches found;
    const bool matchesPaths = text.contains('/');
    std::deque<SearchedGroup> groups{{file.superblock().root}};
    std::set<format::Address> seen{file.superblock().root};
    for (std::size_t next = 0; next < groups.size() && !stop.stop_requested(); ++next) {
        const SearchedGroup& group = groups[next];
        const std::vector<browse::Link> links = browse::listLinks(file, group.address, stop).links;
        const std::vector<ObjectKind> kinds = kindsOfTargets(file, scan, links, stop);
        std::string prefix;
        const auto pathOf = [&](const browse::Link& link) {
            if (prefix.empty())
                prefix = group.path() + '/';
            return prefix + link.name;
        };
        for (std::size_t position = 0; position < links.size() && !stop.stop_requested(); ++position) {
            const browse::Link& link = links[position];
            if (kinds[position] == ObjectKind::Group && seen.insert(link.target).second)
                groups.push_back({link.target, &group, link.name});
            const QString subject = matchesPaths ? nameText(pathOf(link)) : nameText(link.name);
            if (subject.contains(text, Qt::CaseInsensitive) && ++found.total <= LinkMatches::limit)
                found.matches.push_back({pathOf(link), group.address, link, kinds[position]});
        }
    }
    return found;
}

} // namespace h5loupe::session
