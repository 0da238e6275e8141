#pragma once

#include "model/browse/inspection.h"
#include "model/items/tree_model.h"
#include "model/session/document.h"

namespace h5loupe::items
{

using InspectionPointer = std::shared_ptr<const browse::Inspection>;

struct FieldRow {
    /// The structure that the row is a part of; it owns what the other members point to.
    InspectionPointer source;
    /// Null for the hidden root, and for a range of a long list.
    const format::Field* field = nullptr;
    std::span<const format::Field> below;
};

struct FieldNode : TreeNode<FieldNode> {
    FieldRow content;
    /// The child structure that was expanded in place.
    InspectionPointer linked;
    bool hasNodes = false;
    bool wasFetched = false;
    session::Job reading;
};

/// One structure's fields. A field that points to a part of it, such as a B-tree's root, expands to that part's
/// fields, which are read in the background.
class FieldModel : public TreeModel<FieldNode>
{
    Q_OBJECT

public:
    enum Column { NameColumn, ValueColumn, BytesColumn };

    explicit FieldModel(QObject* parent = nullptr);

    /// A later reading of the structure that is shown updates the rows in place, so views keep their state.
    void show(session::FilePointer file, const InspectionPointer& inspection);

    /// Null before the first show().
    const InspectionPointer& inspection() const { return m_root->content.source; }
    const FieldRow& rowAt(const QModelIndex& index) const { return nodeAt(index).content; }

    /// The innermost field that holds all of `bytes`, or else the first of the fields that they span. Structures
    /// expanded in place count too.
    QModelIndex findBytes(format::ByteRange bytes) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

private:
    Cell cellOf(const FieldNode& node, int column) const override;
    static const Nodes& childrenOf(FieldNode& node);
    static FieldNode* findBelow(FieldNode& node, format::ByteRange bytes);
    void readLinked(FieldNode& node);
    void update(FieldNode& node, std::size_t firstRow);

    session::FilePointer m_file;
};

} // namespace h5loupe::items
