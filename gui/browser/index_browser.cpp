#include "gui/browser/index_browser.h"

#include "gui/browser/index_delegate.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/layouts.h"
#include "model/browse/index_tree.h"
#include "model/items/scan_tables.h"
#include "model/session/display.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

namespace h5loupe::gui
{

IndexBrowser::IndexBrowser(session::Navigator* navigator, QWidget* parent)
    : DocumentPage(navigator, parent),
      m_filter(new QLineEdit),
      m_form(new QComboBox),
      m_table(new DataTable(tr("B-trees")))
{
    using index::IndexForm;
    m_filter->setPlaceholderText(tr("Filter by owner or role"));
    m_filter->setAccessibleName(tr("Filter B-trees"));
    m_filter->setClearButtonEnabled(true);
    setFocusProxy(m_filter);
    m_form->setAccessibleName(tr("Form of index"));
    m_form->addItem(tr("all forms"));
    for (const IndexForm form :
         {IndexForm::BTree2, IndexForm::BTree1, IndexForm::ExtensibleArray, IndexForm::FixedArray})
        m_form->addItem(session::toQt(nameOf(form)), static_cast<int>(form));
    m_table->enableSorting(items::IndexBytes);
    m_table->setItemDelegateForColumn(items::IndexOwner, new IndexOwnerDelegate(this));
    m_table->verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 7);

    auto* filters = new QHBoxLayout;
    filters->addWidget(m_filter, 1);
    filters->addWidget(m_form);
    QVBoxLayout* column = tightColumn(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addLayout(filters);
    column->addWidget(m_table);

    connect(m_filter, &QLineEdit::textChanged, this, &IndexBrowser::fill);
    connect(m_form, &QComboBox::currentIndexChanged, this, &IndexBrowser::fill);
    connect(m_table, &DataTable::picked, this,
            [this, navigator](int row) { navigator->go(*m_table->rows().destinationAt(row)); });
    connect(m_filter, &QLineEdit::returnPressed, this, &IndexBrowser::openCurrent);
    m_table->onEnter([this] { openCurrent(); });
    fill();
}

/// Each further column comes only when the owner keeps its room. Role and form are shown under the owner.
void IndexBrowser::resizeEvent(QResizeEvent* event)
{
    DocumentPage::resizeEvent(event);
    constexpr int never = std::numeric_limits<int>::max();
    constexpr std::array<std::pair<items::IndexColumn, int>, 5> charactersNeeded{{{items::IndexRecords, 58},
                                                                                  {items::IndexDepth, 68},
                                                                                  {items::IndexAddress, 82},
                                                                                  {items::IndexRole, never},
                                                                                  {items::IndexForm, never}}};
    const int characters = width() / fontMetrics().averageCharWidth();
    bool hasChanged = false;
    for (const auto& [column, needed] : charactersNeeded) {
        hasChanged |= m_table->isColumnHidden(column) != (characters < needed);
        m_table->setColumnHidden(column, characters < needed);
    }
    if (hasChanged)
        fill();
}

void IndexBrowser::openCurrent()
{
    if (m_table->rows().rowCount() == 0)
        return;
    const int row = std::max(m_table->currentIndex().row(), 0);
    m_table->setFocus();
    if (m_table->selectedRow() == row)
        navigator()->go(*m_table->rows().destinationAt(row));
    else
        m_table->selectRow(row);
}

void IndexBrowser::refresh()
{
    if (m_scan == nullptr || m_scan != document().scan())
        fill();
    const format::StructureRef& ref = navigator()->current().place.ref;
    if (!browse::isIndexNode(ref.kind) || !navigator()->isKnownToScan())
        m_table->selectKey({});
    else if (m_table->rows().rowOfKey(ref.address.value) >= 0)
        m_table->selectKey(ref.address.value);
}

void IndexBrowser::fill()
{
    m_scan = document().scan();
    std::optional<index::IndexForm> form;
    if (m_form->currentData().isValid())
        form = static_cast<index::IndexForm>(m_form->currentData().toInt());
    m_table->setTable(items::indexTable(m_scan, m_filter->text().trimmed(), form));
    if (m_scan == nullptr)
        m_table->setEmptyText(document().whyNoScan() + ' ' + tr("An object's own indexes are on its Object tab now."));
    else if (m_scan->indexes.empty())
        m_table->setEmptyText(tr("This file has no B-trees or chunk arrays: everything fits in its object headers."));
    else
        m_table->setEmptyText(form || !m_filter->text().isEmpty() ? tr("No index matches the filter.") : QString());
}

} // namespace h5loupe::gui
