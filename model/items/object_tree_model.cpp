#include "model/items/object_tree_model.h"

#include "model/base/object_path.h"
#include "model/browse/link_preview.h"
#include "model/items/object_cells.h"
#include "model/sets/true_shape.h"

#include <algorithm>
#include <utility>

namespace h5loupe::items
{
namespace
{

using format::LinkKind;

bool isNearBelow(std::string_view path, std::string_view top)
{
    const std::size_t start = top == "/" ? 0 : top.size();
    return path.starts_with(top) && (path.size() == start || path[start] == '/') &&
           std::cmp_less_equal(std::ranges::count(path.substr(start), '/'), ObjectTreeModel::deepestExpansion);
}

bool isExpandable(const ObjectNode& node)
{
    return node.range || isTop(node) || (node.summary.kind == format::ObjectKind::Group && cycleStart(node) == nullptr);
}

/// Links in name order, then ranges.
bool isRowBefore(const ObjectNode& left, const ObjectNode& right)
{
    if (left.range && right.range)
        return left.range->first < right.range->first;
    return !left.range && (right.range || left.link.name < right.link.name);
}

std::vector<std::unique_ptr<ObjectNode>> linkNodes(const format::File& file, std::span<const browse::Link> links,
                                                   const std::stop_token& stop)
{
    std::vector<format::Address> targets;
    for (const browse::Link& link : links) {
        if (link.kind == LinkKind::Hard)
            targets.push_back(link.target);
    }
    std::vector<browse::ObjectSummary> summaries = browse::summariseObjects(file, targets, stop);
    sets::useTrueShapes(file, summaries, stop);
    auto summary = summaries.begin();
    std::vector<std::unique_ptr<ObjectNode>> nodes;
    for (const browse::Link& link : links) {
        ObjectNode& node = *nodes.emplace_back(std::make_unique<ObjectNode>());
        node.link = link;
        if (link.kind == LinkKind::Hard && summary != summaries.end())
            node.summary = std::move(*summary++);
    }
    return nodes;
}

std::unique_ptr<ObjectNode> topRow(browse::Link link)
{
    auto row = std::make_unique<ObjectNode>();
    row->link = std::move(link);
    row->summary.kind = format::ObjectKind::Group;
    return row;
}

/// The row of `group` that is the link, or the range that holds it.
ObjectNode* rowHolding(const ObjectNode& group, const std::string& name)
{
    for (const auto& child : group.children) {
        const bool holds =
            child->range ? name <= child->links->links[child->range->end() - 1].name : name == child->link.name;
        if (holds)
            return child.get();
    }
    return nullptr;
}

} // namespace

struct ObjectTreeModel::Listing {
    std::shared_ptr<const browse::LinkList> links;
    Nodes rows;
    /// Of a group.
    format::Address address;
};

ObjectTreeModel::ObjectTreeModel(session::Document* document, QObject* parent)
    : TreeModel({tr("Name"), tr("Contents")}, parent), m_document(document)
{
    m_root->wasFetched = true;
    readRoot();
    connect(document, &session::Document::reloaded, this, &ObjectTreeModel::readRoot);
    // Badges may change on any row, and a view repaints whole for a change to several cells.
    connect(document, &session::Document::scanChanged, this,
            [this] { announceChange(*m_root->children.front(), *m_root->children.front()); });
}

std::optional<session::Location> ObjectTreeModel::locationAt(const QModelIndex& index) const
{
    const ObjectNode& node = nodeAt(index);
    if (!index.isValid() || node.range || (isShortcut(node) && !node.link.target.isDefined()))
        return std::nullopt;
    const ObjectNode* group = groupAbove(node);
    return session::locationOfLink(group != nullptr ? group->link.target : format::Address(), node.link,
                                   pathOfNode(node));
}

std::optional<QModelIndex> ObjectTreeModel::findPath(const std::string& path)
{
    ObjectNode* node = &topFor(path);
    for (const std::string& name : namesInPath(std::string_view(path).substr(node->link.name.size()))) {
        do {
            fetchMore(indexOf(*node));
            if (node->reading.isRunning() && node->children.empty())
                return std::nullopt;
            ObjectNode* next = rowHolding(*node, name);
            if (next == nullptr)
                return node->reading.isRunning() ? std::nullopt : std::optional(indexOf(*node));
            node = next;
        } while (node->range);
    }
    return indexOf(*node);
}

bool ObjectTreeModel::hasChildren(const QModelIndex& parent) const
{
    return rowCount(parent) > 0 || canFetchMore(parent) || (parent.column() == 0 && nodeAt(parent).reading.isRunning());
}

bool ObjectTreeModel::canFetchMore(const QModelIndex& parent) const
{
    return parent.column() == 0 && !nodeAt(parent).wasFetched && isExpandable(nodeAt(parent));
}

void ObjectTreeModel::fetchMore(const QModelIndex& parent)
{
    if (canFetchMore(parent))
        read(nodeAt(parent));
}

Cell ObjectTreeModel::cellOf(const ObjectNode& node, int column) const
{
    return objectCell(node, column, *m_document);
}

ObjectNode& ObjectTreeModel::topFor(const std::string& path)
{
    Nodes& tops = m_root->children;
    if (tops.size() > 1 && isNearBelow(path, tops.back()->link.name))
        return *tops.back();
    removeNodes(*m_root, {1, tops.size() - 1});
    if (!isNearBelow(path, "/")) {
        Nodes shortcut;
        shortcut.push_back(topRow({.name = path.substr(0, path.rfind('/'))}));
        insertNodes(*m_root, 1, std::move(shortcut));
    }
    return *tops.back();
}

void ObjectTreeModel::readRoot()
{
    Listing listing;
    listing.rows.push_back(topRow({.name = "/", .target = m_document->file()->superblock().root}));
    if (m_root->children.size() > 1)
        listing.rows.push_back(topRow(m_root->children.back()->link));
    merge(*m_root, std::move(listing));
}

void ObjectTreeModel::read(ObjectNode& node)
{
    node.wasFetched = true;
    // Under a busy writer, a listing that was always started again would never arrive.
    node.isStale = node.reading.isRunning();
    if (node.isStale)
        return;
    const auto listRange = [file = m_document->file(), links = node.links,
                            range = node.range](const std::stop_token& stop) {
        return Listing{links, linkNodes(*file, std::span(links->links).subspan(range->first, range->count), stop)};
    };
    const auto showPreview = [this, &node](Nodes& rows) { merge(node, {nullptr, std::move(rows)}); };
    const auto listGroup = [file = m_document->file(), link = node.link, isFar = isShortcut(node),
                            isBlank = node.children.empty(), showPreview](const std::stop_token& stop) {
        if (const auto first =
                isBlank && !isFar ? browse::previewLinks(*file, link.target, stop) : std::vector<browse::Link>();
            !first.empty()) {
            session::Job::post(stop, [showPreview, rows = std::make_shared<Nodes>(linkNodes(*file, first, stop))] {
                showPreview(*rows);
            });
        }
        const format::Address group =
            isFar ? browse::resolvePath(*file, link.name).value_or(format::Address()) : link.target;
        const auto links =
            session::shareLarge(group.isDefined() ? browse::listLinks(*file, group, stop) : browse::LinkList());
        const RowPlan plan(links->links.size());
        Listing listing{links, linkNodes(*file, std::span(links->links).first(plan.direct), stop), group};
        for (const Slice& range : plan.ranges) {
            ObjectNode& row = *listing.rows.emplace_back(std::make_unique<ObjectNode>());
            row.range = range;
            row.links = links;
        }
        return listing;
    };
    const auto show = [this, &node](Listing listing) {
        // A range has its list from its group, which may have a newer one by now.
        if (!node.range)
            node.links = listing.links;
        if (isShortcut(node))
            node.link.target = listing.address;
        merge(node, std::move(listing));
        announceChange(node, node);
        if (node.isStale)
            read(node);
        emit groupRead();
    };
    if (node.range)
        node.reading.start(listRange, show);
    else
        node.reading.start(listGroup, show);
}

void ObjectTreeModel::merge(ObjectNode& node, Listing listing)
{
    auto fresh = listing.rows.begin();
    const auto noMore = listing.rows.end();
    for (std::size_t row = 0; row < node.children.size() || fresh != noMore;) {
        Slice gone{row};
        while (gone.end() < node.children.size() &&
               (fresh == noMore || isRowBefore(*node.children[gone.end()], **fresh)))
            ++gone.count;
        removeNodes(node, gone);

        Nodes added;
        while (fresh != noMore && (row == node.children.size() || isRowBefore(**fresh, *node.children[row])))
            added.push_back(std::move(*fresh++));
        if (const std::size_t count = added.size(); count > 0) {
            insertNodes(node, row, std::move(added));
            row += count;
        } else if (fresh != noMore) {
            ObjectNode& kept = *node.children[row++];
            ObjectNode& update = **fresh++;
            kept.link = std::move(update.link);
            kept.summary = std::move(update.summary);
            kept.range = update.range;
            if (kept.range)
                kept.links = update.links;
            if (kept.wasFetched && isExpandable(kept)) {
                read(kept);
            } else if (kept.wasFetched) {
                kept.reading.cancel();
                kept.links = nullptr;
                kept.wasFetched = false;
                removeNodes(kept, {0, kept.children.size()});
            }
        }
    }
    if (!node.children.empty())
        announceChange(*node.children.front(), *node.children.back());
}

} // namespace h5loupe::items
