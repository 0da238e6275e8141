#include "model/items/live_table_model.h"

#include <algorithm>
#include <unordered_map>

namespace h5loupe::items
{

void LiveTableModel::setTable(Table table)
{
    std::vector<Row> rows;
    std::unordered_map<std::uint64_t, std::size_t> itemOfKey;
    for (std::size_t item = 0; item < table.size; ++item) {
        if (table.isShown && !table.isShown(item))
            continue;
        rows.push_back({table.key ? table.key(item) : item, item});
        itemOfKey[rows.back().key] = item;
    }
    if (!std::ranges::equal(table.columns, m_table.columns, {}, &Table::Column::title, &Table::Column::title)) {
        beginResetModel();
        m_table = std::move(table);
        m_rows = std::move(rows);
        endResetModel();
        return;
    }

    for (int end = rowCount(); end > 0; --end) {
        int first = end;
        while (first > 0 && !itemOfKey.contains(keyAt(first - 1)))
            --first;
        if (first < end) {
            beginRemoveRows({}, first, end - 1);
            m_rows.erase(m_rows.begin() + first, m_rows.begin() + end);
            endRemoveRows();
        }
        end = first;
    }

    m_table = std::move(table);
    for (Row& row : m_rows)
        row.item = itemOfKey[row.key];
    if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));

    for (int first = 0; first < std::ssize(rows); ++first) {
        const int end = static_cast<int>(
            first < rowCount()
                ? std::ranges::find(rows.begin() + first, rows.end(), keyAt(first), &Row::key) - rows.begin()
                : std::ssize(rows));
        if (first < end) {
            beginInsertRows({}, first, end - 1);
            m_rows.insert(m_rows.begin() + first, rows.begin() + first, rows.begin() + end);
            endInsertRows();
        }
        first = end;
    }
}

int LiveTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int LiveTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant LiveTableModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? m_table.columns[index.column()].cell(m_rows[index.row()].item).data(role) : QVariant();
}

QVariant LiveTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    return Cell{.text = m_table.columns[section].title, .isNumber = m_table.columns[section].isNumber}.data(role);
}

} // namespace h5loupe::items
