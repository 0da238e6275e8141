#include "gui/widgets/item_views.h"

#include "gui/widgets/clipboard.h"
#include "gui/widgets/labels.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QShortcut>
#include <QToolTip>

namespace h5loupe::gui
{
namespace
{

void paintIfEmpty(QAbstractItemView& view, const QString& text)
{
    if (view.model() == nullptr || view.model()->rowCount() == 0)
        paintEmptyText(view.viewport(), text);
}

/// The model's tool tip or, where it has none, the text that the cell cuts short.
bool showPlainToolTip(QAbstractItemView& view, QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return false;
    const auto* help = static_cast<QHelpEvent*>(event);
    const QModelIndex index = view.indexAt(help->pos());
    QString text = index.data(Qt::ToolTipRole).toString();
    if (text.isEmpty() && view.sizeHintForIndex(index).width() > view.visualRect(index).width())
        text = index.data().toString();
    QToolTip::showText(help->globalPos(), plainToolTip(text), view.viewport(), view.visualRect(index));
    return true;
}

template <typename View>
void showContextMenu(View& view, const QContextMenuEvent& event)
{
    if (view.model() == nullptr)
        return;
    const bool byKey = event.reason() == QContextMenuEvent::Keyboard;
    const QModelIndex index = byKey ? view.currentIndex() : view.indexAt(event.pos());
    auto* menu = new QMenu(&view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (index.isValid())
        emit view.menuRequested(menu, index);
    menu->addSeparator();
    menu->addAction(TableView::tr("Copy &Value"), [text = index.data().toString()] { copyToClipboard(text); })
        ->setEnabled(index.isValid());
    menu->addAction(TableView::tr("&Copy Selection"), &view, [&view] { copySelection(view); })
        ->setEnabled(view.selectionModel()->hasSelection());
    menu->addAction(TableView::tr("Copy &Table"), &view, [&view] { copyTable(view); });
    menu->popup(byKey ? view.viewport()->mapToGlobal(view.visualRect(index).bottomLeft()) : event.globalPos());
}

} // namespace

TableView::TableView(const QString& accessibleName, QWidget* parent) : QTableView(parent)
{
    setAccessibleName(accessibleName);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setResizeContentsPrecision(100);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setResizeContentsPrecision(100);
}

void TableView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void TableView::onEnter(const std::function<void()>& act)
{
    auto* enter = new QShortcut(this);
    enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
    enter->setContext(Qt::WidgetShortcut);
    connect(enter, &QShortcut::activated, this, act);
}

void TableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    paintIfEmpty(*this, m_emptyText);
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Copy)
        copySelection(*this);
    else
        QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    showContextMenu(*this, *event);
}

bool TableView::viewportEvent(QEvent* event)
{
    return showPlainToolTip(*this, event) || QTableView::viewportEvent(event);
}

TreeView::TreeView(const QString& accessibleName, QWidget* parent) : QTreeView(parent)
{
    setAccessibleName(accessibleName);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(16);
    header()->setResizeContentsPrecision(100);
}

void TreeView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void TreeView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    paintIfEmpty(*this, m_emptyText);
}

void TreeView::keyPressEvent(QKeyEvent* event)
{
    const QPersistentModelIndex before = currentIndex();
    // "*" would expand everything below a row, which in a large file is millions of rows.
    if (event == QKeySequence::Copy)
        copySelection(*this);
    else if (event->key() == Qt::Key_Asterisk)
        expand(currentIndex());
    else
        QTreeView::keyPressEvent(event);
    if (currentIndex() != before)
        emit movedByKey(currentIndex());
}

void TreeView::contextMenuEvent(QContextMenuEvent* event)
{
    showContextMenu(*this, *event);
}

bool TreeView::viewportEvent(QEvent* event)
{
    return showPlainToolTip(*this, event) || QTreeView::viewportEvent(event);
}

} // namespace h5loupe::gui
