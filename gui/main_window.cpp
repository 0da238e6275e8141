#include "gui/main_window.h"

#include "gui/cache/cache_page.h"
#include "gui/cache/profile_editor.h"
#include "gui/cure/cure_dialogs.h"
#include "gui/cure/rescue_dialog.h"
#include "gui/document_view.h"
#include "gui/file_tabs.h"
#include "gui/files/verdicts_view.h"
#include "gui/help/manual_window.h"
#include "gui/main_menus.h"
#include "gui/reads/reads_hub.h"
#include "gui/reads/reads_page.h"
#include "gui/retry/recovery_banner.h"
#include "gui/retry/retry_page.h"
#include "gui/scan_status.h"
#include "gui/welcome_page.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/layouts.h"
#include "gui/window_notices.h"
#include "model/session/display.h"
#include "model/session/monitor.h"
#include "model/session/preferences.h"
#include "model/source/url.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>

namespace h5loupe::gui
{

using session::Preferences;

namespace
{

bool mayClose(const QWidget& part)
{
    return std::ranges::all_of(part.findChildren<RetryPage*>(), &RetryPage::confirmClosing);
}

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent),
      m_failure(new OpenFailureBanner),
      m_stack(new QStackedWidget),
      m_welcome(new WelcomePage),
      m_files(new FileTabs),
      m_reads(new ReadsHub(this)),
      m_status(new ScanStatus),
      m_menus(new MainMenus(this))
{
    setWindowIcon(QIcon(":/h5loupe.svg"));
    setAcceptDrops(true);
    m_stack->addWidget(m_welcome);
    setManualPage(m_welcome, "README.md");
    m_stack->addWidget(m_files);
    setCentralWidget(new QWidget);
    QVBoxLayout* column = tightColumn(centralWidget());
    auto* recovery = new RecoveryBanner;
    column->addWidget(m_failure);
    column->addWidget(makeSettingsBanner(centralWidget()));
    column->addWidget(recovery);
    column->addWidget(m_stack, 1);
    statusBar()->addWidget(m_status, 1);

    connect(m_failure, &OpenFailureBanner::rescueRequested, this, &MainWindow::rescueUnopened);
    connect(&m_opener, &session::FileOpener::failed, this, [this](const QString& reason, const QString& rescuable) {
        statusBar()->clearMessage();
        m_failure->addFailure(reason, rescuable);
    });
    connect(m_welcome, &WelcomePage::openRequested, this, &MainWindow::askForFiles);
    connect(m_welcome, &WelcomePage::folderRequested, this, &MainWindow::askForFolder);
    connect(m_welcome, &WelcomePage::urlRequested, this, &MainWindow::askForUrl);
    connect(m_welcome, &WelcomePage::sampleRequested, this, &MainWindow::openSample);
    connect(m_welcome, &WelcomePage::rescueRequested, this, &MainWindow::askForRescue);
    connect(m_welcome, &WelcomePage::manualRequested, this, &MainWindow::showHelp);
    connect(&m_opener, &session::FileOpener::metOwnFile, this, &MainWindow::openOwnFile);
    connect(m_welcome, &WelcomePage::demoRequested, this, &MainWindow::startDemo);
    connect(m_welcome, &WelcomePage::programRequested, m_reads, &ReadsHub::askForProgram);
    connect(m_reads, &ReadsHub::showRequested, this, &MainWindow::showReads);
    connect(m_reads, &ReadsHub::fileRequested, this, &MainWindow::openTracedFile);
    connect(m_welcome, &WelcomePage::recentFileChosen, this, &MainWindow::openFile);
    connect(recovery, &RecoveryBanner::openRequested, this,
            [this](const QString& path) { monitor().openRecording(path); });
    connect(m_files, &QTabWidget::currentChanged, this, &MainWindow::showCurrent);
    connect(m_files, &QTabWidget::tabCloseRequested, this, &MainWindow::closeFile);

    if (!restoreGeometry(Preferences::instance().layout("window")))
        resize(QSize(1400, 900).boundedTo(screen()->availableSize() - QSize(0, 30)));
    showCurrent();
}

MainWindow::~MainWindow()
{
    // The views use members, which would otherwise go first.
    m_files->disconnect(this);
    delete centralWidget();
}

void MainWindow::openFile(const QString& pathOrUrl)
{
    const std::filesystem::path name = session::toPath(pathOrUrl);
    if (!source::isUrl(name) && QFileInfo(pathOrUrl).isDir())
        return openFolder(pathOrUrl);
    m_failure->clear();
    statusBar()->showMessage(tr("Opening…"));
    m_opener.openNamed(name, [this](const session::FilePointer& file) {
        const QString opened = showFile(file).document().absolutePath();
        if (!m_opener.isSample(opened) && !source::hasHiddenQuery(file->path()))
            Preferences::instance().addRecentFile(opened);
    });
}

void MainWindow::openFolder(const QString& path)
{
    m_failure->clear();
    const QDir folder(QDir::cleanPath(QDir(path).absolutePath()));
    auto* view = new VerdictsView(VerdictsView::Subject::Folder);
    connect(view, &VerdictsView::fileChosen, this, [this](const std::filesystem::path& file) { openMember(file, {}); });
    view->check(session::toPath(folder.path()));
    m_files->addFolder(view);
    view->setFocus();
    Preferences::instance().addRecentFile(folder.path());
}

void MainWindow::openMember(const std::filesystem::path& file, const std::string& object)
{
    m_failure->clear();
    // An absolute path cannot pass for a URL.
    std::error_code ignored;
    m_opener.openNamed(std::filesystem::absolute(file, ignored), [this, object](const session::FilePointer& opened) {
        if (DocumentView& view = showFile(opened); !object.empty())
            view.navigator().goToPath(object);
    });
}

void MainWindow::openSample(protocol::SampleKind kind)
{
    m_failure->clear();
    statusBar()->showMessage(tr("Writing the sample…"));
    m_opener.openSample(kind, [this](const session::FilePointer& file) { showFile(file); });
}

void MainWindow::startDemo()
{
    monitor().startDemo();
    if (currentView() == nullptr)
        m_stack->setCurrentWidget(m_idleMonitor);
}

void MainWindow::showHelp()
{
    QString page = manualPageOf(QApplication::focusWidget());
    if (page.isEmpty())
        page = m_stack->currentWidget() != m_files ? manualPageOf(m_stack->currentWidget())
               : currentView() != nullptr          ? currentView()->manualPage()
                                                   : "folders.md";
    ManualWindow::showPage(this, page);
}

void MainWindow::editCacheSettings()
{
    if (DocumentView* view = currentView(); view != nullptr && !view->document().file()->isRemote())
        view->cachePage().editSettings();
    else
        showProfileEditor(this);
}

void MainWindow::showRetries()
{
    if (DocumentView* view = currentView())
        view->navigator().showPage(session::Page::Retries);
    else
        m_stack->setCurrentWidget(&monitor());
}

void MainWindow::openOwnFile(session::OwnFile kind, const QString& path)
{
    statusBar()->clearMessage();
    if (kind == session::OwnFile::Profile)
        showProfileEditor(this, path);
    else if (kind == session::OwnFile::Recording)
        monitor().openRecording(path);
    else
        m_reads->openTrace(path);
}

void MainWindow::askForFiles()
{
    const QString folder = QFileInfo(Preferences::instance().recentFiles().value(0)).path();

    for (const QString& path : QFileDialog::getOpenFileNames(
             this, tr("Open"), folder, hdf5FileFilter() + tr(";;Profiles, recordings and traces (*.json *.trace)")))
        openFile(path);
}

void MainWindow::askForRescue()
{
    if (DocumentView* view = currentView()) {
        emit view->document().cureRequested(diagnosis::rescueOf(view->document().file()->path()));
        return;
    }
    if (const QString path = QFileDialog::getOpenFileName(this, tr("Rescue"), {}, hdf5FileFilter()); !path.isEmpty())
        rescueUnopened(path);
}

void MainWindow::askForFolder()
{
    if (const QString path = QFileDialog::getExistingDirectory(this, tr("Open Folder")); !path.isEmpty())
        openFolder(path);
}

void MainWindow::askForUrl()
{
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(tr("Open URL"));
    dialog->setLabelText(tr("The http or https address of an HDF5 file. Only what you look at is fetched.\nCredentials "
                            "come from ~/.netrc, or from a bearer token in H5LOUPE_TOKEN."));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        if (source::isUrl(session::toPath(text.trimmed())))
            openFile(text.trimmed());
        else
            m_failure->addFailure(tr("A URL must start with http:// or https://."));
    });
    openOnce(dialog);
}

DocumentView* MainWindow::currentView() const
{
    return m_files->currentView();
}

void MainWindow::closeCurrent()
{
    // The monitor or the reads may stand in front of a folder's tab.
    if (m_stack->currentWidget() == m_files)
        closeFile(m_files->currentIndex());
    else
        showCurrent();
}

void MainWindow::stepThroughFiles(int step)
{
    m_files->step(step);
}

RetryPage& MainWindow::monitor()
{
    if (DocumentView* view = currentView(); view != nullptr && !view->document().file()->isRemote())
        return view->retryPage();
    if (m_idleMonitor == nullptr) {
        m_idleMonitor = new RetryPage(nullptr);
        m_stack->addWidget(m_idleMonitor);
        setManualPage(m_idleMonitor, "live-monitor.md");
        connect(m_idleMonitor, &RetryPage::demoFileReady, this, &MainWindow::openDemoFile);
        connect(m_idleMonitor, &RetryPage::attentionRequested, this,
                [this] { m_stack->setCurrentWidget(m_idleMonitor); });
    }
    return *m_idleMonitor;
}

void MainWindow::backUpWatches()
{
    for (session::Monitor* watch : findChildren<session::Monitor*>())
        watch->backUpNow();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    Preferences::instance().setLayout("window", saveGeometry());
    event->setAccepted(mayClose(*this) && m_reads->confirmClosing());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // A move would have the source delete its file.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            openFile(url.toLocalFile());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

DocumentView& MainWindow::showFile(const session::FilePointer& file)
{
    statusBar()->clearMessage();
    if (DocumentView* view = m_files->viewOf(*file)) {
        m_files->setCurrentWidget(view);
        if (view->document().file()->stamp() != file->stamp())
            view->document().reload();
        return *view;
    }
    auto* view = new DocumentView(file, &m_library, m_reads);
    markAsInput(view, view->document().absolutePath());
    connect(&view->document(), &session::Document::cureRequested, this, [this, view](diagnosis::Action action) {
        if (const source::Remote* server = view->document().file()->source()->remote())
            std::visit([&](auto& held) { held.file = server->url(); }, action);
        showDialog(dialogFor(action, view->navigator(), this));
    });
    connect(&view->document(), &session::Document::fileRequested, this, &MainWindow::openMember);
    connect(view, &DocumentView::demoFileReady, this, &MainWindow::openDemoFile);
    connect(view, &DocumentView::pagesCompleted, this, [this, view] {
        if (view == currentView())
            m_menus->showPageMenus();
    });
    m_files->addFile(view);
    view->focusOn(DocumentView::Part::Objects);
    return *view;
}

void MainWindow::showDialog(CopyDialog* dialog)
{
    connect(dialog, &CopyDialog::openRequested, this, &MainWindow::openFile);
    setManualPage(dialog, qobject_cast<RescueDialog*>(dialog) != nullptr ? "rescue.md" : "repacking.md");
    dialog->show();
}

void MainWindow::rescueUnopened(const QString& path)
{
    showDialog(new RescueDialog(session::toPath(path), this));
}

void MainWindow::openDemoFile(const QString& path)
{
    m_opener.open(path, [this](const session::FilePointer& file) {
        showFile(file).navigator().showPage(session::Page::Retries);
    });
}

void MainWindow::showReads()
{
    if (DocumentView* view = currentView())
        return view->navigator().showPage(session::Page::Reads);
    if (m_idleReads == nullptr)
        m_stack->addWidget(m_idleReads = new ReadsPage(m_reads, nullptr));
    setManualPage(m_idleReads, "reads.md");
    m_stack->setCurrentWidget(m_idleReads);
}

void MainWindow::openTracedFile(const QString& path)
{
    m_opener.open(
        path, [this](const session::FilePointer& file) { showFile(file).navigator().showPage(session::Page::Reads); });
}

void MainWindow::closeFile(int tab)
{
    const QWidget* view = m_files->widget(tab);
    if (view != nullptr && !mayClose(*view))
        return;
    m_files->removeTab(tab);
    delete view;
    showCurrent();
}

void MainWindow::showCurrent()
{
    DocumentView* view = currentView();
    m_stack->setCurrentWidget(m_files->count() > 0 ? static_cast<QWidget*>(m_files) : m_welcome);
    m_status->showDocument(view != nullptr ? &view->document() : nullptr);
    QString name = m_files->currentName();
    // Qt takes a single "[*]" for the place of its modified mark.
    setWindowTitle(name.isEmpty() ? "h5loupe" : name.replace("[*]", "[*][*]") + " — h5loupe");
    m_menus->showView(view);
}

} // namespace h5loupe::gui
