#include "gui/widgets/clipboard.h"

#include <QClipboard>
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QTimer>
#include <QTreeView>

namespace h5loupe::gui
{
namespace
{

constexpr int copiedRowLimit = 100'000;

/// A spreadsheet would run a name such as "=1+1" as a formula.
QString cellText(const QVariant& value)
{
    QString text = value.toString().replace('\t', ' ').replace('\n', ' ');
    bool isNumber = false;
    text.toDouble(&isNumber);
    const bool looksLikeFormula = !isNumber && text.size() > 1 && QStringView(u"=+-@").contains(text.front());
    return looksLikeFormula ? '\'' + text : text;
}

class RowCopier : public QObject
{
public:
    RowCopier(QAbstractItemView& view, QItemSelection selection, QStringList lines)
        : QObject(&view), m_view(view), m_selection(std::move(selection)), m_lines(std::move(lines))
    {
        m_next = view.model()->index(0, 0);
        if (!m_selection.isEmpty() && qobject_cast<QTreeView*>(&view) == nullptr) {
            const auto byTop = [](const QItemSelectionRange& range) { return range.top(); };
            m_next = view.model()->index(std::ranges::min_element(m_selection, {}, byTop)->top(), 0);
            m_lastRow = std::ranges::max_element(m_selection, {}, &QItemSelectionRange::bottom)->bottom();
        } else if (m_selection.size() == 1 && m_selection.front().height() == 1) {
            m_next = m_selection.front().topLeft();
            m_lastRow = m_next.row();
        }
    }

    void gather()
    {
        QElapsedTimer clock;
        clock.start();
        QModelIndex row = m_next;
        for (; row.isValid() && m_lines.size() < copiedRowLimit; row = rowAfter(row)) {
            if (clock.elapsed() > 20) {
                m_next = row;
                QTimer::singleShot(0, this, &RowCopier::gather);
                return;
            }
            addRow(row);
        }
        if (row.isValid())
            m_lines << tr("Cut short here. h5loupe-cli lists any number of rows.");
        copyToClipboard(m_lines.join('\n'));
        deleteLater();
    }

private:
    QModelIndex rowAfter(const QModelIndex& row) const
    {
        if (row.row() == m_lastRow)
            return {};
        const auto* tree = qobject_cast<const QTreeView*>(&m_view);
        return tree != nullptr ? tree->indexBelow(row) : row.siblingAtRow(row.row() + 1);
    }

    void addRow(const QModelIndex& row)
    {
        QStringList cells;
        for (int column = 0; column < row.model()->columnCount(row.parent()); ++column) {
            const QModelIndex cell = row.siblingAtColumn(column);
            if (m_selection.isEmpty() || m_selection.contains(cell))
                cells << cellText(cell.data());
        }
        for (QModelIndex above = row.parent(); m_selection.isEmpty() && above.isValid(); above = above.parent())
            cells.front().prepend("  ");
        if (!cells.isEmpty())
            m_lines << cells.join('\t');
    }

    QAbstractItemView& m_view;
    /// Empty for the whole table.
    QItemSelection m_selection;
    QStringList m_lines;
    QPersistentModelIndex m_next;
    int m_lastRow = -1;
};

} // namespace

void copySelection(QAbstractItemView& view)
{
    if (view.selectionModel() != nullptr && view.selectionModel()->hasSelection())
        (new RowCopier(view, view.selectionModel()->selection(), {}))->gather();
}

void copyTable(QAbstractItemView& view)
{
    QStringList headings;
    for (int column = 0; column < view.model()->columnCount(); ++column)
        headings << cellText(view.model()->headerData(column, Qt::Horizontal));
    (new RowCopier(view, {}, {headings.join('\t')}))->gather();
}

void copyToClipboard(const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
}

} // namespace h5loupe::gui
