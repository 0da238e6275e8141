#pragma once

#include "model/session/file_opener.h"
#include "model/session/library_version.h"
#include "model/session/location.h"

#include <QMainWindow>

class QStackedWidget;

namespace h5loupe::gui
{

class CopyDialog;
class DocumentView;
class FileTabs;
class MainMenus;
class OpenFailureBanner;
class ReadsHub;
class ReadsPage;
class RetryPage;
class ScanStatus;
class WelcomePage;

/// The open files, one a tab, or the first screen while there are none.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    /// These return at once. A failure is shown above whatever is open, which stays.
    void openFile(const QString& pathOrUrl);
    void openFolder(const QString& path);
    void openSample(protocol::SampleKind kind = protocol::SampleKind::Indexes);
    void startDemo();
    void askForFiles();
    /// The page on whatever has the keyboard, or else on the view in sight.
    void showHelp();
    /// Both work without a file too.
    void editCacheSettings();
    void showRetries();
    /// Of the current file or, with none, of one that the user chooses.
    void askForRescue();
    void askForFolder();
    void askForUrl();

    /// Null while no file is in front.
    DocumentView* currentView() const;
    void closeCurrent();
    void stepThroughFiles(int step);

    /// The current file's monitor or, with no file, one that can still run the demo and show recordings.
    RetryPage& monitor();
    /// For when the program must end without asking: the next window offers what was unsaved.
    void backUpWatches();
    ReadsHub& reads() const { return *m_reads; }
    const session::LibraryVersion& library() const { return m_library; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    DocumentView& showFile(const session::FilePointer& file);
    void showDialog(CopyDialog* dialog);
    void rescueUnopened(const QString& path);
    void openMember(const std::filesystem::path& file, const std::string& object);
    void openDemoFile(const QString& path);
    void openOwnFile(session::OwnFile kind, const QString& path);
    void showReads();
    void openTracedFile(const QString& path);
    void closeFile(int tab);
    void showCurrent();

    session::LibraryVersion m_library;
    session::FileOpener m_opener;

    OpenFailureBanner* m_failure;
    QStackedWidget* m_stack;
    WelcomePage* m_welcome;
    FileTabs* m_files;
    RetryPage* m_idleMonitor = nullptr;
    ReadsHub* m_reads;
    ReadsPage* m_idleReads = nullptr;
    ScanStatus* m_status;
    MainMenus* m_menus;
};

} // namespace h5loupe::gui
