#include "gui/browser/object_browser.h"

#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/tree_columns.h"
#include "model/items/object_tables.h"
#include "model/items/object_tree_model.h"
#include "model/session/display.h"

#include <QHeaderView>
#include <QLineEdit>

namespace h5loupe::gui
{

ObjectBrowser::ObjectBrowser(session::Navigator* navigator, QWidget* parent)
    : DocumentPage(navigator, parent),
      m_model(new items::ObjectTreeModel(&document(), this)),
      m_filter(new QLineEdit),
      m_tree(new TreeView(tr("Objects"))),
      m_matches(new DataTable(tr("Matching objects"))),
      m_matchCount(noteLabel())
{
    m_filter->setPlaceholderText(tr("Filter by name or path"));
    m_filter->setAccessibleName(tr("Filter objects"));
    m_filter->setClearButtonEnabled(true);
    setFocusProxy(m_filter);
    m_tree->setModel(m_model);
    m_tree->setItemDelegate(new CellDelegate(this));
    fitFirstColumn(m_tree, 13);
    m_tree->expand(m_model->index(0, 0));
    m_matches->horizontalHeader()->hide();
    m_matches->hide();
    m_matchCount->hide();

    QVBoxLayout* column = tightColumn(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addWidget(m_filter);
    column->addWidget(m_tree);
    column->addWidget(m_matches);
    column->addWidget(m_matchCount);

    // Rows that vanish in a reload move the selection too; only the user's own moves count.
    const auto chooseRow = [this](const QModelIndex& index) { choose(m_model->locationAt(index.siblingAtColumn(0))); };
    connect(m_tree, &TreeView::clicked, this, chooseRow);
    connect(m_tree, &TreeView::activated, this, chooseRow);
    connect(m_tree, &TreeView::activated, this, [navigator] {
        if (const session::Location& chosen = navigator->current();
            chosen.link && chosen.link->kind == format::LinkKind::External && chosen.path)
            navigator->followLink(*chosen.path);
    });
    connect(m_tree, &TreeView::movedByKey, this, chooseRow);
    connect(m_tree, &TreeView::menuRequested, this, [this](QMenu* menu, const QModelIndex& index) {
        if (const auto location = m_model->locationAt(index))
            addCopyActions(*menu, *location);
    });
    // In a growing group, the selected link may move to another range.
    connect(m_model, &items::ObjectTreeModel::rowsRemoved, this, [this] { m_isRevealing = true; });
    connect(m_model, &items::ObjectTreeModel::groupRead, this, &ObjectBrowser::reveal);
    connect(m_matches, &DataTable::picked, this, [this](int row) { choose(m_matches->rows().destinationAt(row)); });
    connect(m_matches, &DataTable::activated, this,
            [this](const QModelIndex& index) { choose(m_matches->rows().destinationAt(index.row())); });

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(120);
    connect(&m_typingPause, &QTimer::timeout, this, &ObjectBrowser::search);
    connect(m_filter, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        if (m_matches->isVisible()) {
            m_matches->setFocus();
            m_matches->selectRow(0);
        }
    });
    connect(&document(), &session::Document::reloaded, this, [this] {
        if (!m_filter->text().isEmpty() && !m_search.isRunning())
            search();
    });
}

void ObjectBrowser::refresh()
{
    if (std::exchange(m_path, navigator()->current().path) == navigator()->current().path)
        return;
    m_isRevealing = true;
    reveal();
}

void ObjectBrowser::choose(std::optional<session::Location> location)
{
    if (!location)
        return;
    const session::Page page = navigator()->current().page;
    if (!location->link && (page == session::Page::Structure || page == session::Page::Space))
        location->page = page;
    navigator()->go(std::move(*location));
}

void ObjectBrowser::reveal()
{
    if (!m_isRevealing)
        return;
    // A row that the user has expanded the way to needs no shortcut, however deep it is.
    if (const auto selected = m_model->locationAt(m_tree->currentIndex()); selected && selected->path == m_path) {
        m_isRevealing = false;
        return;
    }
    const std::optional<QModelIndex> index = m_path ? m_model->findPath(*m_path) : QModelIndex();
    if (!index)
        return;
    m_isRevealing = false;
    if (m_tree->currentIndex().siblingAtColumn(0) != *index) {
        m_tree->setCurrentIndex(*index);
        m_tree->scrollTo(*index);
    }
}

void ObjectBrowser::search()
{
    const QString text = m_filter->text().trimmed();
    m_tree->setVisible(text.isEmpty());
    m_matches->setVisible(!text.isEmpty());
    m_matchCount->setVisible(!text.isEmpty());
    m_search.cancel();
    if (text.isEmpty()) {
        m_matches->setTable({});
        m_tree->scrollTo(m_tree->currentIndex());
        return;
    }
    m_matches->setEmptyText({});
    m_matchCount->setText(tr("Searching…"));
    m_search.start(
        [file = document().file(), scan = document().currentScan(), text](const std::stop_token& stop) {
            return session::shareLarge(session::searchLinks(*file, scan.get(), text, stop));
        },
        [this](const std::shared_ptr<const session::LinkMatches>& found) {
            m_matches->setTable(items::matchTable(found));
            m_matches->setEmptyText(tr("No name contains this text. Clear the filter to see the tree."));
            const QString total = session::countText(found->total);
            if (found->total > found->matches.size())
                m_matchCount->setText(
                    tr("The first %1 of %2 matches").arg(session::countText(found->matches.size()), total));
            else
                m_matchCount->setText(found->total == 1 ? tr("1 match") : tr("%1 matches").arg(total));
        });
}

} // namespace h5loupe::gui
