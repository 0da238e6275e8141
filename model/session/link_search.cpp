#include "model/session/link_search.h"

#include "model/session/display.h"
#include "model/session/location.h"

#include <QHashFunctions>

#include <deque>
#include <limits>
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

/// How far a path has come towards containing the text. It is enough to go on with the next name.
struct PathProgress {
    bool containsText = false;
    /// As much as a match that ends in a later name can use.
    QString end;

    PathProgress followedBy(std::string_view name, const QString& text) const
    {
        if (containsText)
            return *this;
        const QString longer = end + '/' + nameText(name);
        return {longer.contains(text, Qt::CaseInsensitive), longer.right(text.size())};
    }
};

std::size_t hashOfPath(const LinkMatches::Group& group, std::string_view name)
{
    return qHashMulti(group.pathHash, std::hash<std::string_view>()(name));
}

} // namespace

std::vector<std::string_view> LinkMatches::Match::namesUpwards(std::size_t most) const
{
    std::vector<std::string_view> names{link.name};
    for (const Group* above = group; above->parent != nullptr && names.size() < most; above = above->parent)
        names.emplace_back(above->name);
    return names;
}

std::string LinkMatches::Match::path() const
{
    std::string joined;
    for (auto names = namesUpwards(std::numeric_limits<std::size_t>::max()); !names.empty(); names.pop_back())
        joined.append(1, '/').append(names.back());
    return joined;
}

std::size_t LinkMatches::Match::pathHash() const
{
    return hashOfPath(*group, link.name);
}

LinkMatches searchLinks(const format::File& file, const scan::Scan* scan, const QString& text,
                        const std::stop_token& stop)
{
    using Group = LinkMatches::Group;
    LinkMatches found;
    const bool matchesPaths = text.contains('/');
    std::deque<std::pair<const Group*, PathProgress>> waiting;
    const auto await = [&](Group group, const PathProgress& progress) {
        waiting.emplace_back(found.groups.emplace_back(std::make_unique<Group>(std::move(group))).get(), progress);
    };
    await({file.superblock().root}, {});
    std::set<format::Address> seen{file.superblock().root};
    for (; !waiting.empty() && !stop.stop_requested(); waiting.pop_front()) {
        const auto& [group, groupProgress] = waiting.front();
        const std::vector<browse::Link> links = browse::listLinks(file, group->address, stop).links;
        const std::vector<ObjectKind> kinds = kindsOfTargets(file, scan, links, stop);
        for (std::size_t position = 0; position < links.size() && !stop.stop_requested(); ++position) {
            const browse::Link& link = links[position];
            const PathProgress progress = matchesPaths ? groupProgress.followedBy(link.name, text) : PathProgress();
            if (kinds[position] == ObjectKind::Group && seen.insert(link.target).second)
                await({link.target, group, link.name, hashOfPath(*group, link.name)}, progress);
            const bool isMatch =
                matchesPaths ? progress.containsText : nameText(link.name).contains(text, Qt::CaseInsensitive);
            if (isMatch && ++found.total <= LinkMatches::limit)
                found.matches.push_back({group, link, kinds[position]});
        }
    }
    return found;
}

} // namespace h5loupe::session
