#include "gui/main_menus.h"

#include "gui/browser/findings_panel.h"
#include "gui/cache/cache_page.h"
#include "gui/cache/profile_editor.h"
#include "gui/cure/compare_dialog.h"
#include "gui/document_view.h"
#include "gui/help/manual_window.h"
#include "gui/main_window.h"
#include "gui/reads/reads_hub.h"
#include "gui/retry/retry_page.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "model/session/display.h"
#include "model/session/preferences.h"

#include <QActionGroup>
#include <QApplication>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>

namespace h5loupe::gui
{
namespace
{

using session::Preferences;
using Part = DocumentView::Part;

/// `names` are in the order of the enumeration.
template <typename Choice>
void addChoiceMenu(QMenu* menu, const QStringList& names, Choice current, void (Preferences::*choose)(Choice))
{
    auto* group = new QActionGroup(menu);
    for (int position = 0; position < names.size(); ++position) {
        const auto choice = static_cast<Choice>(position);
        QAction* action = menu->addAction(names[position], [=] { (Preferences::instance().*choose)(choice); });
        action->setCheckable(true);
        action->setChecked(choice == current);
        group->addAction(action);
    }
}

/// Each widget copies in its own way, so the entry only presses the keys for the user.
void copyFromFocus()
{
    QKeyEvent press(QEvent::KeyPress, Qt::Key_C, Qt::ControlModifier);
    if (QWidget* widget = QApplication::focusWidget())
        QApplication::sendEvent(widget, &press);
}

} // namespace

MainMenus::MainMenus(MainWindow* window) : QObject(window), m_window(window)
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addGoMenu();
    m_cache = window->menuBar()->addMenu(tr("&Cache"));
    m_monitor = window->menuBar()->addMenu(tr("&Monitor"));
    window->menuBar()->addMenu(tr("&Trace"))->addActions(window->reads().menuActions());
    addHelpMenu();
    addCornerButtons();
    for (const QMenu* menu : {m_cache, m_monitor})
        connect(menu, &QMenu::aboutToShow, this, &MainMenus::showPageMenus);
}

void MainMenus::showView(DocumentView* view)
{
    if (m_view != nullptr) {
        m_view->navigator().disconnect(this);
        m_view->document().disconnect(this);
    }
    m_view = view;
    m_cache->clear();
    m_monitor->clear();
    // The cache lab needs a local file, but a profile does not.
    if (view == nullptr || view->document().file()->isRemote())
        m_cache->addAction(tr("&Settings…"), tr("Ctrl+K"), m_window, [this] { showProfileEditor(m_window); });
    if (view != nullptr) {
        connect(&view->navigator(), &session::Navigator::moved, this, &MainMenus::enableEntries);
        connect(&view->document(), &session::Document::scanProgressed, this, &MainMenus::enableEntries);
        if (view->findChild<RetryPage*>() != nullptr)
            showPageMenus();
    }
    enableEntries();
}

void MainMenus::showPageMenus()
{
    if (m_view != nullptr && m_cache->isEmpty())
        m_cache->addActions(m_view->cachePage().menuActions());
    if (m_monitor->isEmpty())
        m_monitor->addActions(m_window->monitor().menuActions());
}

QAction* MainMenus::addForView(QMenu* menu, const QString& text, const QKeySequence& shortcut,
                               const std::function<void(DocumentView&)>& act, const Condition& isPossible)
{
    QAction* action = menu->addAction(text, shortcut, this, [this, act] { act(*m_view); });
    m_viewEntries.emplace_back(action, isPossible);
    return action;
}

void MainMenus::addFileMenu()
{
    QMenu* menu = m_window->menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open…"), QKeySequence::Open, m_window, &MainWindow::askForFiles);
    menu->addAction(tr("Open Fol&der…"), tr("Ctrl+Shift+O"), m_window, &MainWindow::askForFolder);
    menu->addAction(tr("Open URL…"), tr("Ctrl+U"), m_window, &MainWindow::askForUrl);
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
    QMenu* samples = menu->addMenu(tr("Open a &Sample"));
    using enum protocol::SampleKind;
    for (const auto& [kind, name] : {std::pair{Healthy, tr("&Healthy")},
                                     {Slow, tr("&Slow")},
                                     {Bloated, tr("&Bloated")},
                                     {Crashed, tr("&Crashed")},
                                     {Indexes, tr("&Deep B-trees")}})
        samples->addAction(name, m_window, [this, kind] { m_window->openSample(kind); });
    menu->addSeparator();
    addForView(menu, tr("Re&load"), QKeySequence::Refresh, [](DocumentView& view) { view.document().reload(); });
    QAction* follow = menu->addAction(tr("Reload When the &File Changes"));
    follow->setCheckable(true);
    follow->setChecked(Preferences::instance().followsChanges());
    connect(follow, &QAction::triggered, &Preferences::instance(), &Preferences::setFollowsChanges);
    addForView(
        menu, tr("Ca&ncel the Scan"), tr("Ctrl+."), [](DocumentView& view) { view.document().cancelScan(); },
        [](DocumentView& view) { return view.document().scanState() == session::Document::ScanState::Running; });
    addForView(
        menu, tr("&Verify Data"), tr("Ctrl+D"),
        [](DocumentView& view) {
            view.navigator().showPage(session::Page::Overview);
            view.document().verifyData();
        },
        [](DocumentView& view) { return !view.document().isVerifying(); });
    addForView(
        menu, tr("&Export Report…"), tr("Ctrl+E"), [](DocumentView& view) { view.findings().exportReport(); },
        [](DocumentView& view) { return view.document().scan() != nullptr; });
    menu->addSeparator();
    addForView(menu, tr("Save a Re&packed Copy…"), tr("Ctrl+Shift+S"), [](DocumentView& view) {
        emit view.document().cureRequested(diagnosis::repackOf(view.document().file()->path()));
    });
    menu->addAction(tr("Resc&ue…"), m_window, &MainWindow::askForRescue);
    addForView(menu, tr("Co&mpare…"), {},
               [](DocumentView& view) { CompareDialog::askAndShow(&view, view.navigator()); });
    menu->addSeparator();
    menu->addAction(tr("&Close"), tr("Ctrl+W"), m_window, &MainWindow::closeCurrent);
    menu->addAction(tr("&Quit"), tr("Ctrl+Q"), m_window, &MainWindow::close)->setMenuRole(QAction::QuitRole);
}

void MainMenus::addEditMenu()
{
    QMenu* menu = m_window->menuBar()->addMenu(tr("&Edit"));
    menu->addAction(tr("&Copy") + '\t' + QKeySequence(QKeySequence::Copy).toString(QKeySequence::NativeText),
                    copyFromFocus);
    addForView(
        menu, tr("Copy &Path"), tr("Ctrl+Shift+C"),
        [](DocumentView& view) { copyToClipboard(session::nameText(view.navigator().current().path.value_or(""))); },
        [](DocumentView& view) { return view.navigator().current().path.has_value(); });
    addForView(menu, tr("Copy &Address"), tr("Ctrl+Shift+A"), [](DocumentView& view) {
        copyToClipboard(session::addressText(view.navigator().current().place.ref.address));
    });
    addForView(menu, tr("Copy the File's &Location"), {},
               [](DocumentView& view) { copyToClipboard(view.document().absolutePath()); });
    menu->addSeparator();
    addForView(menu, tr("&Filter"), QKeySequence::Find, [](DocumentView& view) { view.focusOn(Part::Filter); });
}

void MainMenus::addViewMenu()
{
    QMenu* menu = m_window->menuBar()->addMenu(tr("&View"));
    const QStringList pages{tr("O&verview"), tr("&Object"), tr("&Structure"),
                            tr("S&pace"),    tr("&Cache"),  tr("&Retries")};
    for (int page = 0; page < pages.size(); ++page) {
        addForView(menu, pages[page], tr("Ctrl+%1").arg(page + 1),
                   [page](DocumentView& view) { view.navigator().showPage(static_cast<session::Page>(page)); });
    }
    addForView(menu, tr("R&eads"), tr("Ctrl+0"),
               [](DocumentView& view) { view.navigator().showPage(session::Page::Reads); });
    addForView(menu, tr("F&iles"), {}, [](DocumentView& view) { view.navigator().showPage(session::Page::Files); });
    menu->addSeparator();
    addForView(menu, tr("Object &Tree"), tr("Ctrl+7"), [](DocumentView& view) { view.focusOn(Part::Objects); });
    addForView(menu, tr("&B-tree List"), tr("Ctrl+8"), [](DocumentView& view) { view.focusOn(Part::Indexes); });
    addForView(menu, tr("&Findings"), tr("Ctrl+9"), [](DocumentView& view) { view.focusOn(Part::Findings); });
    menu->addSeparator();
    const Preferences& preferences = Preferences::instance();
    addChoiceMenu(menu->addMenu(tr("&Addresses")), {tr("&Hexadecimal"), tr("&Decimal")}, preferences.addressBase(),
                  &Preferences::setAddressBase);
    addChoiceMenu(menu->addMenu(tr("Co&lours")), {tr("As the &System"), tr("&Light"), tr("&Dark")},
                  preferences.colorScheme(), &Preferences::setColorScheme);
}

void MainMenus::addGoMenu()
{
    QMenu* menu = m_window->menuBar()->addMenu(tr("&Go"));
    addForView(
        menu, tr("&Back"), QKeySequence::Back, [](DocumentView& view) { view.navigator().goBack(); },
        [](DocumentView& view) { return view.navigator().canGoBack(); });
    addForView(
        menu, tr("&Forward"), QKeySequence::Forward, [](DocumentView& view) { view.navigator().goForward(); },
        [](DocumentView& view) { return view.navigator().canGoForward(); });
    menu->addSeparator();
    addForView(menu, tr("To a &Path or Address"), tr("Ctrl+L"), [](DocumentView& view) { view.focusOn(Part::GoTo); });
    addForView(menu, tr("&Root Group"), tr("Alt+Home"), [](DocumentView& view) { view.navigator().goToPath("/"); });
    addForView(menu, tr("&Superblock"), {}, [](DocumentView& view) {
        view.navigator().go(session::locationOfStructure(session::Location().place.ref));
    });
    menu->addSeparator();
    addForView(menu, tr("&Next File"), tr("Ctrl+PgDown"), [this](DocumentView&) { m_window->stepThroughFiles(1); });
    addForView(menu, tr("Pre&vious File"), tr("Ctrl+PgUp"), [this](DocumentView&) { m_window->stepThroughFiles(-1); });
}

void MainMenus::addHelpMenu()
{
    QMenu* menu = m_window->menuBar()->addMenu(tr("&Help"));
    const auto showAbout = [this] {
        auto* box = new QMessageBox(m_window);
        box->setWindowTitle(tr("About h5loupe"));
        box->setIconPixmap(m_window->windowIcon().pixmap(64));
        box->setTextFormat(Qt::PlainText);
        box->setTextInteractionFlags(Qt::TextSelectableByMouse);
        box->setText(tr("h5loupe %1\nAn explorer for the inside of HDF5 files.\n\n%2, Qt %3\n\n"
                        "Free software under the GNU General Public License, version 3, with no warranty.")
                         .arg(H5LOUPE_VERSION, m_window->library().text(), qVersion()));
        openOnce(box);
    };
    menu->addAction(tr("Help on &This View"), Qt::Key_F1, m_window, &MainWindow::showHelp)
        ->setShortcutContext(Qt::ApplicationShortcut);
    menu->addAction(tr("&Manual"), m_window, [this] { ManualWindow::showPage(m_window, "README.md"); });
    menu->addAction(tr("&Glossary"), m_window, [this] { ManualWindow::showPage(m_window, "glossary.md"); });
    menu->addSeparator();
    menu->addAction(tr("&About h5loupe"), this, showAbout)->setMenuRole(QAction::AboutRole);
    menu->addAction(tr("About &Qt"), qApp, &QApplication::aboutQt)->setMenuRole(QAction::AboutQtRole);
}

void MainMenus::addCornerButtons()
{
    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 0, 6, 0);
    row->setSpacing(2);
    const auto add = [&](const QString& icon, const QString& name, const QString& toolTip,
                         const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setText(name);
        button->setIcon(QIcon(icon));
        button->setToolTip(toolTip);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        // The menus have keys for all three.
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
    };
    add(":/icons/index.svg", tr("B-tree Headers"), tr("The file's B-trees or, with no file, those of a sample"),
        [this] {
            if (m_view != nullptr)
                m_view->showIndexes();
            else
                m_window->openSample();
        });
    add(":/icons/cache.svg", tr("Cache Settings"), tr("Edit the settings of the metadata and chunk caches"),
        [this] { m_window->editCacheSettings(); });
    add(":/icons/retries.svg", tr("Retry Charts"), tr("Watch a reader's retries while a writer runs"),
        [this] { m_window->showRetries(); });
    m_window->menuBar()->setCornerWidget(corner);
}

void MainMenus::listRecentFiles(QMenu& menu)
{
    menu.clear();
    const QStringList paths = Preferences::instance().recentFiles();
    for (const QString& path : paths)
        menu.addAction(withoutMnemonic(session::nameText(path.toStdString())), m_window,
                       [this, path] { m_window->openFile(path); });
    menu.addSeparator();
    menu.addAction(tr("&Clear the List"), &Preferences::instance(), &Preferences::clearRecentFiles)
        ->setEnabled(!paths.isEmpty());
}

void MainMenus::enableEntries()
{
    for (const auto& [action, isPossible] : m_viewEntries)
        action->setEnabled(m_view != nullptr && (!isPossible || isPossible(*m_view)));
}

} // namespace h5loupe::gui
