#include "gui/document_view.h"

#include "gui/browser/findings_panel.h"
#include "gui/browser/index_browser.h"
#include "gui/browser/object_browser.h"
#include "gui/cache/cache_page.h"
#include "gui/document_notices.h"
#include "gui/files/files_page.h"
#include "gui/go_bar.h"
#include "gui/help/manual_window.h"
#include "gui/object/object_page.h"
#include "gui/overview/answer_list.h"
#include "gui/overview/overview_page.h"
#include "gui/reads/reads_hub.h"
#include "gui/reads/reads_page.h"
#include "gui/retry/retry_page.h"
#include "gui/space/space_page.h"
#include "gui/structure/structure_page.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"

#include <QAbstractItemView>
#include <QLabel>
#include <QMouseEvent>
#include <QTabWidget>

namespace h5loupe::gui
{
namespace
{

using session::Page;

QWidget* emptyTab()
{
    auto* tab = new QWidget;
    tightColumn(tab);
    return tab;
}

QWidget* localOnlyTab()
{
    QLabel* text = noteLabel(DocumentView::tr("This view runs libhdf5 on the file, so it needs a local file. Download "
                                              "it, or choose File > Save a Repacked Copy."));
    text->setAlignment(Qt::AlignCenter);
    return text;
}

} // namespace

DocumentView::DocumentView(const session::FilePointer& file, const session::LibraryVersion* library, ReadsHub* reads,
                           QWidget* parent)
    : QWidget(parent),
      m_document(file),
      m_navigator(&m_document),
      m_reads(reads),
      m_browsers(new QTabWidget),
      m_pages(new QTabWidget),
      m_goBar(new GoBar(&m_navigator, m_pages)),
      m_findings(new FindingsPanel(&m_navigator))
{
    m_browsers->setAccessibleName(tr("Lists"));
    m_browsers->addTab(new ObjectBrowser(&m_navigator), tr("Objects"));
    m_browsers->addTab(new IndexBrowser(&m_navigator), tr("B-trees"));
    m_pages->setAccessibleName(tr("Views"));
    auto* overview = new OverviewPage(&m_navigator, library);
    m_pages->addTab(overview, tr("Overview"));
    m_pages->addTab(new ObjectPage(&m_navigator), tr("Object"));
    m_pages->addTab(new StructurePage(&m_navigator), tr("Structure"));
    m_pages->addTab(new SpacePage(&m_navigator), tr("Space"));
    m_pages->addTab(file->isRemote() ? localOnlyTab() : emptyTab(), tr("Cache"));
    m_pages->addTab(file->isRemote() ? localOnlyTab() : emptyTab(), tr("Retries"));
    m_pages->addTab(file->isRemote() ? localOnlyTab() : new ReadsPage(reads, &m_navigator), tr("Reads"));
    m_pages->addTab(new FilesPage(&m_navigator), tr("Files"));
    // The largest page must not decide how small the window can be.
    m_pages->setMinimumSize(560, 300);

    QSplitter* upper = rememberedSplitter("browser", Qt::Horizontal, {m_browsers, m_pages}, {24, 76});
    QVBoxLayout* column = tightColumn(this);
    column->setContentsMargins(6, 4, 6, 0);
    new DocumentNotices(&m_navigator, library, column);
    column->addWidget(rememberedSplitter("document", Qt::Vertical, {upper, m_findings}, {72, 28}), 1);

    connect(m_pages, &QTabWidget::currentChanged, this,
            [this](int tab) { m_navigator.showPage(static_cast<Page>(tab)); });
    connect(&m_navigator, &session::Navigator::moved, this, &DocumentView::showLocation);
    connect(m_findings, &FindingsPanel::cacheLabRequested, this, &DocumentView::focusCacheLabOn);
    connect(&overview->answers(), &AnswerList::cacheLabRequested, this, &DocumentView::focusCacheLabOn);
    connect(&overview->answers(), &AnswerList::findingsRequested, this, [this] { focusOn(Part::Findings); });
    connect(&overview->answers(), &AnswerList::programRequested, reads, &ReadsHub::askForProgram);
    setManualPage(m_findings, "findings.md");
    setManualPage(m_browsers->widget(1), "chunk-index.md");
    showLocation();
    if (file->isRemote())
        return;
    QTimer::singleShot(150, this, [this] {
        cachePage();
        QTimer::singleShot(50, this, [this] {
            retryPage();
            emit pagesCompleted();
        });
    });
}

DocumentView::~DocumentView()
{
    // The pages use the document and the navigator, which would otherwise go first.
    m_pages->disconnect(this);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

CachePage& DocumentView::cachePage()
{
    if (m_cachePage == nullptr) {
        m_cachePage = new CachePage(&m_document);
        m_pages->widget(static_cast<int>(Page::Cache))->layout()->addWidget(m_cachePage);
        connect(m_cachePage, &CachePage::showRequested, this, [this] { m_navigator.showPage(Page::Cache); });
        connect(m_cachePage, &CachePage::programRunRequested, m_reads, &ReadsHub::runWith);
    }
    return *m_cachePage;
}

RetryPage& DocumentView::retryPage()
{
    if (m_retryPage == nullptr) {
        m_retryPage = new RetryPage(&m_document);
        m_pages->widget(static_cast<int>(Page::Retries))->layout()->addWidget(m_retryPage);
        connect(m_retryPage, &RetryPage::demoFileReady, this, &DocumentView::demoFileReady);
        connect(m_retryPage, &RetryPage::attentionRequested, this, [this] { m_navigator.showPage(Page::Retries); });
        connect(m_retryPage, &RetryPage::structureRequested, this,
                [this](const format::StructureRef& ref) { m_navigator.go(session::locationOfStructure(ref)); });
    }
    return *m_retryPage;
}

void DocumentView::focusOn(Part part)
{
    switch (part) {
    case Part::Objects:
    case Part::Indexes:
        m_browsers->setCurrentIndex(part == Part::Objects ? 0 : 1);
        for (QAbstractItemView* list :
             m_browsers->currentWidget()->findChildren<QAbstractItemView*>(Qt::FindDirectChildrenOnly)) {
            if (list->isVisible())
                list->setFocus();
        }
        break;
    case Part::Filter:
        m_browsers->currentWidget()->setFocus(Qt::ShortcutFocusReason);
        break;
    case Part::Findings:
        m_findings->setFolded(false);
        m_findings->setFocus();
        break;
    case Part::GoTo:
        m_goBar->startTyping();
        break;
    }
}

QString DocumentView::manualPage() const
{
    switch (m_navigator.current().page) {
    case Page::Overview:
        return "overview.md";
    case Page::Object:
        return "picture.md";
    case Page::Structure:
        return "chunk-index.md";
    case Page::Space:
        return "file-size.md";
    case Page::Cache:
        return "cache-lab.md";
    case Page::Retries:
        return "live-monitor.md";
    case Page::Reads:
        return "reads.md";
    case Page::Files:
        return "sets.md";
    }
    return {};
}

void DocumentView::showIndexes()
{
    const session::ScanPointer& scan = m_document.scan();
    if (scan != nullptr && !scan->indexes.empty() && m_navigator.current().page != Page::Structure) {
        // That of the selected object, or else the largest.
        const scan::ObjectIndex selected = m_navigator.current().page == Page::Object
                                               ? scan->find(m_navigator.current().object())
                                               : scan::ObjectIndex::None;
        const scan::IndexRow& index = *std::ranges::max_element(scan->indexes, {}, [&](const scan::IndexRow& row) {
            return std::pair(row.owner == selected && selected != scan::ObjectIndex::None, row.bytes);
        });
        m_navigator.go({Page::Structure, {index.top}, scan->pathOf(index.owner)});
    }
    focusOn(Part::Indexes);
}

void DocumentView::focusCacheLabOn(const std::string& objectPath)
{
    if (m_document.file()->isRemote())
        m_navigator.showPage(Page::Cache);
    else
        cachePage().focusOnObject(objectPath);
}

void DocumentView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton)
        m_navigator.goBack();
    else if (event->button() == Qt::ForwardButton)
        m_navigator.goForward();
}

void DocumentView::showLocation()
{
    const Page page = m_navigator.current().page;
    const bool isLocal = !m_document.file()->isRemote();
    if (page == Page::Cache && isLocal)
        cachePage();
    else if (page == Page::Retries && isLocal)
        retryPage();
    m_pages->setCurrentIndex(static_cast<int>(page));
}

} // namespace h5loupe::gui
