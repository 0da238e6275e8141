#pragma once

#include "model/items/cell.h"

#include <QAbstractItemModel>

namespace h5loupe::items
{

struct Slice {
    std::size_t first = 0;
    std::size_t count = 0;

    std::size_t end() const { return first + count; }
};

/// QTreeView lays out every expanded row whenever one changes, so a long list shows its first items as rows and folds
/// the others into ranges.
struct RowPlan {
    explicit RowPlan(std::size_t items)
    {
        constexpr std::size_t rangeSize = 1000;
        direct = items <= 2 * rangeSize ? items : rangeSize;
        const std::size_t step = rangeSize * format::divideUp(items, 2 * rangeSize * rangeSize);
        for (std::size_t first = direct; first < items; first += step)
            ranges.push_back({first, std::min(step, items - first)});
    }

    std::size_t direct = 0;
    std::vector<Slice> ranges;
};

template <typename Node>
struct TreeNode { // NOLINT(bugprone-crtp-constructor-accessibility): nodes stay aggregates
    Node* parent = nullptr;
    int row = 0;
    std::vector<std::unique_ptr<Node>> children;
};

/// The bookkeeping of a read-only tree model. `Node` derives from TreeNode<Node>.
template <typename Node>
class TreeModel : public QAbstractItemModel
{
public:
    using QAbstractItemModel::parent;

    TreeModel(QStringList headings, QObject* owner) : QAbstractItemModel(owner), m_headings(std::move(headings)) {}

    QModelIndex index(int row, int column, const QModelIndex& above = {}) const override
    {
        if (!hasIndex(row, column, above))
            return {};
        return createIndex(row, column, nodeAt(above).children[static_cast<std::size_t>(row)].get());
    }
    QModelIndex parent(const QModelIndex& child) const override
    {
        return child.isValid() ? indexOf(*nodeAt(child).parent) : QModelIndex();
    }
    int rowCount(const QModelIndex& above = {}) const override
    {
        return above.column() > 0 ? 0 : static_cast<int>(nodeAt(above).children.size());
    }
    int columnCount(const QModelIndex& = {}) const override { return static_cast<int>(m_headings.size()); }
    QVariant data(const QModelIndex& at, int role = Qt::DisplayRole) const override
    {
        return at.isValid() ? cellOf(nodeAt(at), at.column()).data(role) : QVariant();
    }
    void multiData(const QModelIndex& at, QModelRoleDataSpan roles) const override
    {
        if (at.isValid())
            cellOf(nodeAt(at), at.column()).fill(roles);
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
    }

protected:
    using Nodes = std::vector<std::unique_ptr<Node>>;

    virtual Cell cellOf(const Node& node, int column) const = 0;

    /// The invalid index stands for the hidden root.
    Node& nodeAt(const QModelIndex& at) const
    {
        return at.isValid() ? *static_cast<Node*>(at.internalPointer()) : *m_root;
    }
    QModelIndex indexOf(const Node& node) const
    {
        return node.parent == nullptr ? QModelIndex() : createIndex(node.row, 0, &node);
    }

    /// Without telling the views.
    static void adoptNodes(Node& above, std::size_t position, Nodes nodes)
    {
        above.children.insert(above.children.begin() + static_cast<int>(position), std::move_iterator(nodes.begin()),
                              std::move_iterator(nodes.end()));
        renumber(above, position);
    }
    void insertNodes(Node& above, std::size_t position, Nodes nodes)
    {
        if (nodes.empty())
            return;
        beginInsertRows(indexOf(above), static_cast<int>(position), static_cast<int>(position + nodes.size() - 1));
        adoptNodes(above, position, std::move(nodes));
        endInsertRows();
    }
    void removeNodes(Node& above, Slice rows)
    {
        if (rows.count == 0)
            return;
        const auto first = static_cast<int>(rows.first);
        const auto end = static_cast<int>(rows.end());
        beginRemoveRows(indexOf(above), first, end - 1);
        above.children.erase(above.children.begin() + first, above.children.begin() + end);
        renumber(above, rows.first);
        endRemoveRows();
    }
    void announceChange(const Node& first, const Node& last)
    {
        emit dataChanged(indexOf(first), indexOf(last).siblingAtColumn(columnCount() - 1));
    }

    std::unique_ptr<Node> m_root = std::make_unique<Node>();

private:
    static void renumber(Node& above, std::size_t from)
    {
        for (std::size_t row = from; row < above.children.size(); ++row) {
            above.children[row]->parent = &above;
            above.children[row]->row = static_cast<int>(row);
        }
    }

    QStringList m_headings;
};

} // namespace h5loupe::items
