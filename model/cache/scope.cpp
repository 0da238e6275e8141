#include "model/cache/scope.h"

#include "model/browse/object.h"

namespace h5loupe::cache
{

using scan::ObjectIndex;

Scope::Scope(const format::File& file, const scan::Scan& scan, ObjectIndex top) : m_scan(scan)
{
    const auto rowOf = [](ObjectIndex object) { return static_cast<std::size_t>(object); };
    std::vector<ObjectIndex> firstChild(scan.objects.size(), ObjectIndex::None);
    std::vector<ObjectIndex> nextSibling(scan.objects.size(), ObjectIndex::None);
    for (std::size_t row = 0; row < scan.objects.size(); ++row) {
        if (const ObjectIndex parent = scan.objects[row].parent; parent != ObjectIndex::None)
            nextSibling[row] = std::exchange(firstChild[rowOf(parent)], static_cast<ObjectIndex>(row));
    }

    // A link back up would make the scope the whole file.
    std::vector<bool> isReached(scan.objects.size());
    for (ObjectIndex above = top; above != ObjectIndex::None; above = scan.at(above).parent)
        isReached[rowOf(above)] = true;
    std::vector<ObjectIndex> waiting{top};
    const auto reach = [&](ObjectIndex object) {
        if (object == ObjectIndex::None || isReached[rowOf(object)])
            return false;
        isReached[rowOf(object)] = true;
        waiting.push_back(object);
        return true;
    };

    while (!waiting.empty()) {
        const ObjectIndex object = m_objects.emplace_back(waiting.back());
        waiting.pop_back();
        std::uint64_t children = 0;
        for (ObjectIndex child = firstChild[rowOf(object)]; child != ObjectIndex::None;
             child = nextSibling[rowOf(child)]) {
            reach(child);
            ++children;
        }
        const scan::ObjectRow& row = scan.at(object);
        if (top == ObjectIndex::Root || row.kind != format::ObjectKind::Group || children == row.members)
            continue;
        for (const browse::Link& link : browse::listLinks(file, row.address).links) {
            const ObjectIndex target = link.kind == format::LinkKind::Hard ? scan.find(link.target) : ObjectIndex::None;
            if (reach(target))
                m_otherLinks[target] = {object, link.name};
        }
    }
}

ObjectIndex Scope::parentOf(ObjectIndex object) const
{
    const auto other = m_otherLinks.find(object);
    return other == m_otherLinks.end() ? m_scan.at(object).parent : other->second.parent;
}

std::string Scope::pathOf(ObjectIndex object) const
{
    std::vector<std::string_view> names;
    for (; object != ObjectIndex::Root; object = parentOf(object)) {
        const auto other = m_otherLinks.find(object);
        names.push_back(other == m_otherLinks.end() ? m_scan.nameOf(m_scan.at(object))
                                                    : std::string_view(other->second.name));
    }
    std::string path;
    for (; !names.empty(); names.pop_back())
        path.append(1, '/').append(names.back());
    return path.empty() ? "/" : path;
}

} // namespace h5loupe::cache
