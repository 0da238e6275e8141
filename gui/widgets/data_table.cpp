#include "gui/widgets/data_table.h"

#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/labels.h"
#include "model/session/display.h"
#include "model/session/navigator.h"
#include "model/session/preferences.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <algorithm>
#include <numeric>

namespace h5loupe::gui
{
namespace
{

bool isExtendingSelection()
{
    return QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

void addLinkActions(QMenu& menu, const std::vector<format::Address>& targets, session::Navigator* navigator)
{
    const auto pathOf = session::pathsIn(navigator->document());
    for (const format::Address target : targets) {
        const std::optional<std::string> path = pathOf(target);
        const QString name =
            path ? items::cellName(*path) : DataTable::tr("the object at %1").arg(session::addressText(target));
        menu.addAction(DataTable::tr("Go to %1").arg(withoutMnemonic(name)), navigator,
                       [navigator, target] { navigator->go(session::locationOfObject(target)); });
    }
}

} // namespace

DataTable::DataTable(const QString& accessibleName, QWidget* parent)
    : TableView(accessibleName, parent), m_model(new items::TableModel(this))
{
    setModel(m_model);
    // To paint a heading, Qt asks every row whether it is selected, unless the header has a selection of its own.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(m_model, this));
    setItemDelegate(new CellDelegate(this));
    horizontalHeader()->setStretchLastSection(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    verticalHeader()->setResizeContentsPrecision(30);
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        restoreSelection();
        measureColumns();
    });
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this] {
        if (!m_isFitting && horizontalHeader()->underMouse() && QGuiApplication::mouseButtons() != Qt::NoButton)
            m_fitsColumns = false;
    });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (selectedRow() == index.row())
            emit picked(index.row());
    });
    connect(this, &TableView::menuRequested, this, [this](QMenu* menu, const QModelIndex& index) {
        if (const auto destination = m_model->destinationAt(index.row()))
            addCopyActions(*menu, *destination);
    });
    connect(&session::Preferences::instance(), &session::Preferences::addressBaseChanged, this, [this] {
        measureColumns();
        viewport()->update();
    });
}

void DataTable::enableSorting(int column, Qt::SortOrder order)
{
    horizontalHeader()->setSortIndicator(column, order);
    setSortingEnabled(true);
}

void DataTable::leadTo(session::Navigator* navigator)
{
    const auto follow = [this, navigator](const QModelIndex& index) {
        if (const auto destination = m_model->destinationAt(index.row()); destination && !isExtendingSelection())
            navigator->go(*destination);
    };
    connect(this, &QTableView::clicked, navigator, follow);
    connect(this, &QTableView::activated, navigator, follow);
}

void DataTable::followLinks(session::Navigator* navigator)
{
    const auto follow = [this, navigator](const QModelIndex& index) {
        const std::vector<format::Address> targets = linksAt(index);
        if (targets.empty() || isExtendingSelection())
            return;
        if (targets.size() == 1)
            return navigator->go(session::locationOfObject(targets.front()));
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addLinkActions(*menu, targets, navigator);
        menu->popup(viewport()->mapToGlobal(visualRect(index).bottomLeft()));
    };
    connect(this, &QTableView::clicked, navigator, follow);
    connect(this, &QTableView::activated, navigator, follow);
    connect(this, &TableView::menuRequested, navigator, [this, navigator](QMenu* menu, const QModelIndex& index) {
        addLinkActions(*menu, linksAt(index), navigator);
    });
}

std::vector<format::Address> DataTable::linksAt(const QModelIndex& index) const
{
    std::vector<format::Address> targets;
    if (const auto& links = m_model->table().columns[static_cast<std::size_t>(index.column())].links) {
        for (const format::Address target : links(m_model->itemAt(index.row()))) {
            if (std::ranges::find(targets, target) == targets.end())
                targets.push_back(target);
        }
    }
    return targets;
}

void DataTable::selectKey(std::optional<std::uint64_t> key)
{
    if (std::exchange(m_selectedKey, key) == key)
        return;
    restoreSelection();
    if (selectedRow() >= 0)
        scrollTo(currentIndex());
}

int DataTable::selectedRow() const
{
    const QItemSelection selection = selectionModel()->selection();
    return selection.size() == 1 && selection.front().height() == 1 ? selection.front().top() : -1;
}

void DataTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    // Asked for accessibility, QTableView would list every selected cell, and there may be millions.
    const auto isLarge = [](const QItemSelection& selection) {
        return std::ranges::any_of(selection, [](const QItemSelectionRange& range) { return range.height() > 1000; });
    };
    if (isLarge(selected) || isLarge(deselected))
        viewport()->update();
    else
        TableView::selectionChanged(selected, deselected);
    if (m_isRestoring)
        return;
    const int row = selectedRow();
    m_selectedKey = row >= 0 ? std::optional(m_model->keyAt(row)) : std::nullopt;
    if (row >= 0)
        emit picked(row);
}

void DataTable::resizeEvent(QResizeEvent* event)
{
    TableView::resizeEvent(event);
    fitColumns();
}

void DataTable::restoreSelection()
{
    const QScopedValueRollback restoring(m_isRestoring, true);
    const int row = m_selectedKey ? m_model->rowOfKey(*m_selectedKey) : -1;
    // New contents must not pull the view back to the selection.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(m_model->index(row, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(true);
}

void DataTable::measureColumns()
{
    m_naturalWidths.clear();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const int heading =
            fontMetrics().horizontalAdvance(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        m_naturalWidths << (isColumnHidden(column)
                                ? 0
                                : std::max(sizeHintForColumn(column), heading + (isSortingEnabled() ? 22 : 14)));
    }
    fitColumns();
}

void DataTable::fitColumns()
{
    if (!m_fitsColumns || m_isFitting)
        return;
    const QScopedValueRollback fitting(m_isFitting, true);
    int rest = viewport()->width();
    const int widest = std::max(170, m_naturalWidths.size() > 2 ? rest * 3 / 10 : rest / 2);
    QList<int> widths = m_naturalWidths;
    for (int column = 0; column < widths.size(); ++column) {
        if (column != m_wideColumn && column != m_uncutColumn)
            widths[column] = std::min(widths[column], widest);
    }
    // No column is cut for the sake of room that stays empty.
    int spare = std::max(rest - std::reduce(widths.begin(), widths.end()), 0);
    for (int column = 0; column < widths.size(); ++column) {
        const int returned = std::min(m_naturalWidths[column] - widths[column], spare);
        spare -= returned;
        if (column != m_wideColumn) {
            setColumnWidth(column, widths[column] + returned);
            rest -= columnWidth(column);
        }
    }
    if (m_wideColumn >= 0 && m_wideColumn < m_naturalWidths.size())
        setColumnWidth(m_wideColumn, std::max(rest, std::min(m_naturalWidths[m_wideColumn], 130)));
}

void addCopyActions(QMenu& menu, const session::Location& location)
{
    if (location.path)
        menu.addAction(DataTable::tr("Copy &Path"),
                       [text = session::nameText(*location.path)] { copyToClipboard(text); });
    if (!location.link) {
        menu.addAction(DataTable::tr("Copy &Address"),
                       [text = session::addressText(location.place.ref.address)] { copyToClipboard(text); });
    }
}

} // namespace h5loupe::gui
