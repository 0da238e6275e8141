#include "model/items/field_model.h"

#include "model/session/display.h"

#include <algorithm>

namespace h5loupe::items
{
namespace
{

using format::ByteRange;
using format::Field;

void addFieldRows(std::vector<FieldRow>& rows, const InspectionPointer& source, std::span<const Field> fields,
                  bool mayFold)
{
    const RowPlan plan(mayFold ? fields.size() : 0);
    for (const Field& field : mayFold ? fields.first(plan.direct) : fields)
        rows.push_back({source, &field, field.children});
    for (const Slice& range : plan.ranges)
        rows.push_back({source, nullptr, fields.subspan(range.first, range.count)});
}

std::vector<FieldRow> rowsBelow(const FieldNode& node)
{
    std::vector<FieldRow> rows;
    const bool isRange = node.content.field == nullptr && node.parent != nullptr;
    addFieldRows(rows, node.content.source, node.content.below, !isRange);
    if (node.linked != nullptr)
        addFieldRows(rows, node.linked, node.linked->fields, true);
    return rows;
}

std::vector<std::unique_ptr<FieldNode>> fieldNodes(std::span<const FieldRow> rows)
{
    std::vector<std::unique_ptr<FieldNode>> nodes;
    for (const FieldRow& row : rows)
        nodes.emplace_back(std::make_unique<FieldNode>())->content = row;
    return nodes;
}

/// A pointer back to a structure above stays a plain link, so that a cycle ends.
bool expandsInPlace(const FieldNode& node)
{
    const Field* field = node.content.field;
    if (field == nullptr || !field->link || !field->linkIsChild)
        return false;
    for (const FieldNode* above = &node; above != nullptr; above = above->parent) {
        if (above->content.source->ref.isSameStructure(*field->link))
            return false;
    }
    return true;
}

bool covers(ByteRange outer, ByteRange inner)
{
    return outer.contains(inner.start) && inner.end() <= outer.end();
}

bool anyCovers(std::span<const Field> fields, ByteRange bytes)
{
    return std::ranges::any_of(
        fields, [&](const Field& field) { return covers(field.bytes, bytes) || anyCovers(field.children, bytes); });
}

bool anyFaulty(std::span<const Field> fields)
{
    return std::ranges::any_of(fields, [](const Field& field) { return field.isFaulty || anyFaulty(field.children); });
}

Cell fieldValueCell(const Field& field)
{
    Cell cell{field.address ? session::addressText(*field.address) : session::toQt(field.value)};
    if (field.link || (field.address && field.address->isDefined())) {
        cell.emphasis = Emphasis::Link;
        if (field.link)
            cell.toolTip = Cell::tr("%1\nLeads to: %2").arg(cell.text, session::phraseText(toPhrase(*field.link)));
    } else if (field.isFaulty) {
        cell.emphasis = Emphasis::Faulty;
    } else if (cell.text.isEmpty() && field.children.empty()) {
        cell = {session::toQt(field.explanation), Emphasis::Muted};
    }
    return cell;
}

} // namespace

FieldModel::FieldModel(QObject* parent) : TreeModel({tr("Field"), tr("Value"), tr("Bytes")}, parent) {}

void FieldModel::show(session::FilePointer file, const InspectionPointer& inspection)
{
    m_file = std::move(file);
    const FieldRow content{inspection, nullptr, inspection->fields};
    if (this->inspection() != nullptr && this->inspection()->ref.isSameStructure(inspection->ref)) {
        m_root->content = content;
        update(*m_root, 0);
        return;
    }
    beginResetModel();
    m_root = std::make_unique<FieldNode>();
    m_root->content = content;
    endResetModel();
}

QModelIndex FieldModel::findBytes(ByteRange bytes) const
{
    const FieldNode* node = bytes.size > 0 ? findBelow(*m_root, bytes) : nullptr;
    if (node == nullptr && bytes.size > 1) {
        node = findBelow(*m_root, {bytes.start, 1});
        while (node != nullptr && node->parent->content.field != nullptr &&
               covers(bytes, node->parent->content.field->bytes))
            node = node->parent;
    }
    return node != nullptr ? indexOf(*node) : QModelIndex();
}

int FieldModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(nodeAt(parent)).size());
}

bool FieldModel::hasChildren(const QModelIndex& parent) const
{
    if (parent.column() > 0)
        return false;
    const FieldNode& node = nodeAt(parent);
    return !node.content.below.empty() || !node.children.empty() || node.reading.isRunning() || canFetchMore(parent);
}

bool FieldModel::canFetchMore(const QModelIndex& parent) const
{
    return parent.column() == 0 && !nodeAt(parent).wasFetched && expandsInPlace(nodeAt(parent));
}

void FieldModel::fetchMore(const QModelIndex& parent)
{
    if (canFetchMore(parent))
        readLinked(nodeAt(parent));
}

Cell FieldModel::cellOf(const FieldNode& node, int column) const
{
    const FieldRow& row = node.content;
    if (row.field == nullptr) {
        const QString names = session::toQt(row.below.front().name + " … " + row.below.back().name);
        const QString count = tr("%1 more").arg(session::countText(row.below.size()));
        return {column == NameColumn ? names : column == ValueColumn ? count : QString(), Emphasis::Muted};
    }
    const Field& field = *row.field;
    if (column == ValueColumn)
        return fieldValueCell(field);
    if (column == BytesColumn) {
        if (field.bytes.size == 0)
            return {};
        return {QString("%1 +%2").arg(session::addressText(field.bytes.start)).arg(field.bytes.size), Emphasis::Muted};
    }
    Cell cell{.text = session::toQt(field.name), .toolTip = session::toQt(field.explanation)};
    if (node.linked != nullptr && node.linked->fault) {
        cell.badge = node.linked->fault->isDamage() ? Icon::Error : Icon::Warning;
        cell.toolTip = session::phraseText(toPhrase(*node.linked->fault));
    } else if (field.isFaulty || (field.children.size() < 100 && anyFaulty(field.children))) {
        cell.badge = Icon::Error;
    }
    return cell;
}

/// Nodes are made when first asked for, so a structure of 100,000 fields costs only the rows in sight.
const FieldModel::Nodes& FieldModel::childrenOf(FieldNode& node)
{
    if (!std::exchange(node.hasNodes, true))
        adoptNodes(node, 0, fieldNodes(rowsBelow(node)));
    return node.children;
}

FieldNode* FieldModel::findBelow(FieldNode& node, ByteRange bytes)
{
    for (const auto& child : childrenOf(node)) {
        const Field* field = child->content.field;
        if (field != nullptr && field->bytes == bytes && (bytes.size > 1 || field->children.empty()))
            return child.get();
        if (child->hasNodes || anyCovers(child->content.below, bytes)) {
            if (FieldNode* inner = findBelow(*child, bytes))
                return inner;
        }
        if (field != nullptr && covers(field->bytes, bytes))
            return child.get();
    }
    return nullptr;
}

void FieldModel::readLinked(FieldNode& node)
{
    node.wasFetched = true;
    node.reading.start([file = m_file, ref = *node.content.field->link](
                           const std::stop_token&) { return session::shareLarge(browse::inspect(*file, ref)); },
                       [this, &node](const InspectionPointer& linked) {
                           childrenOf(node);
                           node.linked = nullptr;
                           const std::size_t ownRows = rowsBelow(node).size();
                           node.linked = linked;
                           update(node, ownRows);
                           announceChange(node, node);
                       });
}

/// Rows are matched by position, from `firstRow` on.
void FieldModel::update(FieldNode& node, std::size_t firstRow)
{
    if (!node.hasNodes)
        return;
    const std::vector<FieldRow> rows = rowsBelow(node);
    const std::size_t kept = std::min(rows.size(), node.children.size());
    removeNodes(node, {kept, node.children.size() - kept});
    for (std::size_t row = firstRow; row < kept; ++row) {
        FieldNode& child = *node.children[row];
        // Rows of the linked structure are updated when it has been read again.
        if (rows[row].field != nullptr && child.content.field == rows[row].field)
            continue;
        child.content = rows[row];
        if (child.wasFetched && expandsInPlace(child)) {
            readLinked(child);
        } else {
            child.reading.cancel();
            child.linked = nullptr;
            child.wasFetched = false;
        }
        update(child, 0);
    }
    insertNodes(node, kept, fieldNodes(std::span(rows).subspan(kept)));
    if (firstRow < kept)
        announceChange(*node.children[firstRow], *node.children[kept - 1]);
}

} // namespace h5loupe::items
