#include "gui/help/manual_window.h"

#include "gui/help/manual_browser.h"
#include "gui/widgets/buttons.h"
#include "gui/widgets/layouts.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>
#include <QTreeWidget>

namespace h5loupe::gui
{

namespace
{

constexpr auto manualProperty = "manualPage";
constexpr auto pageRole = Qt::UserRole;

} // namespace

void ManualWindow::showPage(QWidget* window, const QString& page)
{
    auto* manual = window->findChild<ManualWindow*>();
    if (manual == nullptr)
        manual = new ManualWindow(window);
    manual->show();
    manual->m_page->setSource(ManualBrowser::urlOf(page));
    manual->m_page->setFocus();
    manual->raise();
    manual->activateWindow();
}

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), m_search(new QLineEdit), m_contents(new QTreeWidget), m_page(new ManualBrowser)
{
    setWindowTitle(tr("h5loupe Manual"));
    resize(1080, 660);
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(m_search->accessibleName());
    m_search->setClearButtonEnabled(true);
    m_contents->setAccessibleName(tr("Contents"));
    m_contents->setHeaderHidden(true);
    m_contents->setRootIsDecorated(false);
    m_contents->setIndentation(12);
    listContents();

    auto* top = new QHBoxLayout;
    const auto addButton = [&](const QString& icon, const QString& name, QKeySequence::StandardKey key,
                               void (QTextBrowser::*step)(), void (QTextBrowser::*isPossible)(bool)) {
        QToolButton* button = iconButton(icon, name);
        button->setShortcut(key);
        button->setEnabled(false);
        connect(button, &QToolButton::clicked, m_page, step);
        connect(m_page, isPossible, button, &QToolButton::setEnabled);
        top->addWidget(button);
    };
    addButton(":/icons/back.svg", tr("Previous page"), QKeySequence::Back, &QTextBrowser::backward,
              &QTextBrowser::backwardAvailable);
    addButton(":/icons/forward.svg", tr("Next page"), QKeySequence::Forward, &QTextBrowser::forward,
              &QTextBrowser::forwardAvailable);
    top->addWidget(m_search, 1);
    auto* side = new QWidget;
    QVBoxLayout* column = tightColumn(side);
    column->addLayout(top);
    column->addWidget(m_contents, 1);
    (new QVBoxLayout(this))->addWidget(rememberedSplitter("manual", Qt::Horizontal, {side, m_page}, {25, 75}));

    connect(m_contents, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item == nullptr || item->parent() == nullptr)
            return;
        m_page->setSource(ManualBrowser::urlOf(item->data(0, pageRole).toString()));
        m_page->find(m_search->text());
    });
    connect(m_page, &QTextBrowser::sourceChanged, this, &ManualWindow::markCurrentPage);
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::showMatches);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (m_page->find(m_search->text()))
            return;
        // On to the next page that has the words.
        QTreeWidgetItemIterator next(m_contents->currentItem() != nullptr ? m_contents->currentItem()
                                                                          : m_contents->topLevelItem(0));
        for (++next; *next != nullptr && ((*next)->isHidden() || (*next)->parent() == nullptr);)
            ++next;
        m_contents->setCurrentItem(*next);
    });
}

/// From the headings and the lists of the manual's first page.
void ManualWindow::listContents()
{
    const QRegularExpression entry(R"(^(?:## (.+)|- \[(.+?)\]\((.+?)\)))", QRegularExpression::MultilineOption);
    QTreeWidgetItem* part = nullptr;
    for (const QRegularExpressionMatch& match : entry.globalMatch(ManualBrowser::textOf("README.md"))) {
        if (match.capturedLength(1) > 0) {
            part = new QTreeWidgetItem(m_contents, {match.captured(1)});
            QFont bold = font();
            bold.setBold(true);
            part->setFont(0, bold);
            part->setFlags(Qt::ItemIsEnabled);
        } else {
            (new QTreeWidgetItem(part, {match.captured(2)}))->setData(0, pageRole, match.captured(3));
        }
    }
    m_contents->expandAll();
}

void ManualWindow::showMatches()
{
    for (QTreeWidgetItemIterator item(m_contents, QTreeWidgetItemIterator::NoChildren); *item != nullptr; ++item)
        (*item)->setHidden(!ManualBrowser::textOf((*item)->data(0, pageRole).toString())
                                .simplified()
                                .contains(m_search->text().simplified(), Qt::CaseInsensitive));
}

void ManualWindow::markCurrentPage()
{
    const QSignalBlocker quiet(m_contents);
    for (QTreeWidgetItemIterator item(m_contents); *item != nullptr; ++item) {
        if ((*item)->data(0, pageRole) == m_page->source().fileName())
            m_contents->setCurrentItem(*item);
    }
}

void setManualPage(QWidget* widget, const QString& page)
{
    widget->setProperty(manualProperty, page);
}

QString manualPageOf(const QWidget* widget)
{
    while (widget != nullptr && !widget->property(manualProperty).isValid())
        widget = widget->parentWidget();
    return widget != nullptr ? widget->property(manualProperty).toString() : QString();
}

} // namespace h5loupe::gui
