#include "model/items/table_model.h"

#include <algorithm>

namespace h5loupe::items
{
namespace
{

/// Up to here, arranging takes less time than a frame, so the rows are there at once.
constexpr std::size_t shortTableSize = 500;

template <typename KeyOf>
void sortItems(std::vector<std::uint32_t>& items, const KeyOf& keyOf, Qt::SortOrder order, std::size_t wanted,
               const std::stop_token& stop)
{
    using Entry = std::pair<decltype(keyOf(0)), std::uint32_t>;
    std::vector<Entry> entries;
    entries.reserve(items.size());
    for (const std::uint32_t item : items) {
        if (stop.stop_requested())
            return;
        entries.emplace_back(keyOf(item), item);
    }
    const auto comesFirst = [order](const Entry& left, const Entry& right) {
        if (left.first == right.first)
            return left.second < right.second;
        return (left.first < right.first) == (order == Qt::AscendingOrder);
    };
    if (wanted < entries.size())
        std::partial_sort(entries.begin(), entries.begin() + static_cast<int>(wanted), entries.end(), comesFirst);
    else
        std::sort(entries.begin(), entries.end(), comesFirst);
    std::ranges::transform(entries, items.begin(), &Entry::second);
}

std::vector<std::uint32_t> arrangeItems(const Table& table, int sortColumn, Qt::SortOrder order,
                                        const std::stop_token& stop)
{
    std::vector<std::uint32_t> items;
    for (std::uint32_t item = 0; item < table.size && !stop.stop_requested(); ++item) {
        if (!table.isShown || table.isShown(item))
            items.push_back(item);
    }
    if (sortColumn >= 0 && sortColumn < std::ssize(table.columns)) {
        const Table::Column& column = table.columns[static_cast<std::size_t>(sortColumn)];
        if (column.order)
            sortItems(items, column.order, order, table.rowLimit, stop);
        else
            sortItems(items, [&](std::size_t item) { return column.cell(item).text; }, order, table.rowLimit, stop);
    }
    items.resize(std::min(items.size(), table.rowLimit));
    return items;
}

} // namespace

Table::Column bytesColumn(const QString& title, const std::function<std::uint64_t(std::size_t)>& bytes)
{
    return {title, [bytes](std::size_t item) { return bytesCell(bytes(item)); }, bytes, true};
}

Table::Column countColumn(const QString& title, const std::function<std::uint64_t(std::size_t)>& count)
{
    return {title, [count](std::size_t item) { return countCell(count(item)); }, count, true};
}

Table::Column addressColumn(const std::function<format::Address(std::size_t)>& address)
{
    return {Cell::tr("Address"), [address](std::size_t item) { return addressCell(address(item)); },
            [address](std::size_t item) { return address(item).value; }};
}

Table factTable(std::vector<Fact> facts)
{
    const auto rows = session::shareLarge(std::move(facts));
    return {
        .size = rows->size(),
        .columns = {{Cell::tr("Property"),
                     [rows](std::size_t item) { return Cell{(*rows)[item].name, Emphasis::Muted}; }},
                    {Cell::tr("Value"), [rows](std::size_t item) { return (*rows)[item].value; }}},
        .destination = [rows](std::size_t item) { return (*rows)[item].destination; },
    };
}

void TableModel::setTable(Table table)
{
    m_latest = std::make_shared<Table>(std::move(table));
    arrange();
}

int TableModel::rowOfKey(std::uint64_t key) const
{
    const auto found = std::find(m_shown.keys.begin(), m_shown.keys.end(), key);
    return found == m_shown.keys.end() ? -1 : static_cast<int>(found - m_shown.keys.begin());
}

std::optional<session::Location> TableModel::destinationAt(int row) const
{
    return table().destination ? table().destination(itemAt(row)) : std::nullopt;
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.items.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(table().columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? cellAt(index).data(role) : QVariant();
}

void TableModel::multiData(const QModelIndex& index, QModelRoleDataSpan roles) const
{
    if (index.isValid())
        cellAt(index).fill(roles);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Table::Column& column = table().columns[static_cast<std::size_t>(section)];
    return Cell{.text = column.title, .isNumber = column.isNumber}.data(role);
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
}

Cell TableModel::cellAt(const QModelIndex& index) const
{
    return table().columns[static_cast<std::size_t>(index.column())].cell(itemAt(index.row()));
}

void TableModel::arrange()
{
    auto work = [table = m_latest, column = m_sortColumn, order = m_sortOrder](const std::stop_token& stop) {
        Rows rows{table, arrangeItems(*table, column, order, stop)};
        rows.keys.reserve(rows.items.size());
        for (const std::uint32_t item : rows.items)
            rows.keys.push_back(table->key ? table->key(item) : item);
        return rows;
    };
    const auto show = [this](Rows rows) {
        beginResetModel();
        m_shown = std::move(rows);
        endResetModel();
    };
    m_arranging.cancel();
    if (m_latest->size <= shortTableSize)
        show(work({}));
    else
        m_arranging.start(std::move(work), show);
}

} // namespace h5loupe::items
