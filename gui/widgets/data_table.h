#pragma once

#include "gui/widgets/item_views.h"
#include "model/items/table_model.h"

namespace h5loupe::session
{
class Navigator;
}

namespace h5loupe::gui
{

/// Shows an items::Table. It keeps its selection through sorting and new contents, and fits its columns until the
/// user resizes one.
class DataTable : public TableView
{
    Q_OBJECT

public:
    explicit DataTable(const QString& accessibleName, QWidget* parent = nullptr);

    items::TableModel& rows() const { return *m_model; }
    void setTable(items::Table table) { m_model->setTable(std::move(table)); }

    /// Lets the user sort, starting with this order; -1 is the table's own.
    void enableSorting(int column, Qt::SortOrder order = Qt::DescendingOrder);
    /// The column that takes the room left over; -1 for none.
    void setWideColumn(int column) { m_wideColumn = column; }
    /// The column that is never cut, however little that leaves for the others.
    void setUncutColumn(int column) { m_uncutColumn = column; }
    /// Makes a click or Enter go to the row's destination.
    void leadTo(session::Navigator* navigator);
    /// Makes a click or Enter on a cell with references go to their target or, if there are several, offer them.
    void followLinks(session::Navigator* navigator);
    std::vector<format::Address> linksAt(const QModelIndex& index) const;

    /// Selects the row with the key, now or when it appears, without emitting picked().
    void selectKey(std::optional<std::uint64_t> key);
    /// -1 if there is none.
    int selectedRow() const;

signals:
    /// The user selected or clicked one row.
    void picked(int row);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void restoreSelection();
    void measureColumns();
    void fitColumns();

    items::TableModel* m_model;
    std::optional<std::uint64_t> m_selectedKey;
    bool m_isRestoring = false;

    int m_wideColumn = 0;
    int m_uncutColumn = -1;
    QList<int> m_naturalWidths;
    bool m_isFitting = false;
    bool m_fitsColumns = true;
};

/// The destination's path and address, for a row's context menu.
void addCopyActions(QMenu& menu, const session::Location& location);

} // namespace h5loupe::gui
