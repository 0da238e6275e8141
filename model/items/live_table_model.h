#pragma once

#include "model/items/table_model.h"

namespace h5loupe::items
{

/// A table that is replaced several times a second. It inserts and removes rows where TableModel would reset, so
/// the selection and a click under way survive. Rows that stay must keep their order.
class LiveTableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table);
    std::uint64_t keyAt(int row) const { return m_rows[static_cast<std::size_t>(row)].key; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        std::uint64_t key;
        std::size_t item;
    };

    Table m_table;
    std::vector<Row> m_rows;
};

} // namespace h5loupe::items
