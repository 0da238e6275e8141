#pragma once

#include "model/items/cell.h"
#include "model/session/document.h"
#include "model/session/location.h"

#include <QAbstractTableModel>

namespace h5loupe::items
{

/// Items are numbered from 0, in the order of the table's source. The functions own what they read and never change
/// it, as sorting and filtering call them from another thread.
struct Table {
    struct Column {
        QString title;
        std::function<Cell(std::size_t)> cell;
        /// What a column of numbers or addresses sorts by; the others sort by their text.
        std::function<std::uint64_t(std::size_t)> order;
        bool isNumber = false;
        /// The objects that the references in a cell lead to. It may be missing.
        std::function<std::vector<format::Address>(std::size_t)> links;
    };

    std::size_t size = 0;
    std::vector<Column> columns;
    /// Each of these may be missing. An item's key finds it again in a later table; without, its number does.
    std::function<bool(std::size_t)> isShown;
    std::function<std::uint64_t(std::size_t)> key;
    std::function<std::optional<session::Location>(std::size_t)> destination;
    /// Only the first rows are shown, after sorting.
    std::size_t rowLimit = std::numeric_limits<int>::max();
    /// Set where the items are rows of a scan.
    session::ScanPointer scan;
};

Table::Column bytesColumn(const QString& title, const std::function<std::uint64_t(std::size_t)>& bytes);
Table::Column countColumn(const QString& title, const std::function<std::uint64_t(std::size_t)>& count);
Table::Column addressColumn(const std::function<format::Address(std::size_t)>& address);

/// A name and its value, for tables that describe one thing.
struct Fact {
    QString name;
    Cell value;
    std::optional<session::Location> destination;
};

Table factTable(std::vector<Fact> facts);

/// A read-only table of any length. A long one is sorted and filtered in the background, and the old rows stay
/// until the new ones are ready.
class TableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table);
    /// The table whose rows are shown.
    const Table& table() const { return *m_shown.table; }

    std::size_t itemAt(int row) const { return m_shown.items[static_cast<std::size_t>(row)]; }
    std::uint64_t keyAt(int row) const { return m_shown.keys[static_cast<std::size_t>(row)]; }
    /// -1 if no row has the key.
    int rowOfKey(std::uint64_t key) const;
    std::optional<session::Location> destinationAt(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    void multiData(const QModelIndex& index, QModelRoleDataSpan roles) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    struct Rows {
        std::shared_ptr<const Table> table = std::make_shared<Table>();
        std::vector<std::uint32_t> items;
        std::vector<std::uint64_t> keys;
    };

    Cell cellAt(const QModelIndex& index) const;
    void arrange();

    Rows m_shown;
    std::shared_ptr<const Table> m_latest = m_shown.table;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    session::Job m_arranging;
};

} // namespace h5loupe::items
