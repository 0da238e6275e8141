#pragma once

#include "model/monitor/recording_csv.h"
#include "model/session/job.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QMenu;
class QPushButton;

namespace h5loupe::session
{
class Demo;
class Document;
class Monitor;
} // namespace h5loupe::session

namespace h5loupe::gui
{

class Banner;
class RecordingTabs;
class WatchSettingsBar;

/// The live monitor of one file.
class RetryPage : public QWidget
{
    Q_OBJECT

public:
    /// Without a document, the page can still start a demo and show a recording.
    explicit RetryPage(session::Document* document, QWidget* parent = nullptr);

    /// The entries of the Monitor menu.
    QList<QAction*> menuActions() const { return m_menuActions; }

    /// The recording that was opened, or else the live one.
    const monitor::Recording& shownRecording() const;

    /// Offers to save a watch whose results would be lost. False if the page should stay.
    bool confirmClosing();

public slots:
    /// Starts the tearing writer, and emits demoFileReady() once its file exists.
    void startDemo();
    /// Shows a recording or a counters file. A watch under way goes on behind it.
    void openRecording(const QString& path);

signals:
    void structureRequested(const h5loupe::format::StructureRef& ref);
    /// Open this scratch file, keep it out of the recent files, and show its RetryPage: that page takes over the
    /// writer and starts watching. The page that emitted the signal may be destroyed meanwhile.
    void demoFileReady(const QString& path);
    /// A menu entry did something that can only be seen on this page.
    void attentionRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addActions();
    QMenu* makeDemoMenu();
    QMenu* makeRecordingMenu();
    QBoxLayout* makeControls(QMenu* demoMenu, QMenu* recordingMenu);

    void toggleWatching();
    void launchDemo(monitor::Source kind);
    void stopDemo();
    void closeRecording();
    void saveRecording();
    void exportCsv(monitor::CsvTable table);
    void openEvent(const monitor::Event& event);

    void refresh();
    void refreshBanners();

    session::Document* m_document;
    session::Demo* m_demo = nullptr;
    QString m_demoProblem;
    session::Monitor* m_monitor;
    std::optional<monitor::Recording> m_opened;
    QString m_openedName;

    QAction* m_watch = nullptr;
    QAction* m_reset = nullptr;
    QAction* m_chooseDatasets = nullptr;
    QAction* m_stopDemo = nullptr;
    /// Those that save or export, and so need something recorded.
    QList<QAction*> m_outputActions;
    QList<QAction*> m_menuActions;

    WatchSettingsBar* m_settings;
    Banner* m_sourceBanner;
    Banner* m_statusBanner;
    QPushButton* m_stopDemoButton;
    QPushButton* m_closeRecordingButton;
    QLabel* m_summary;
    RecordingTabs* m_tabs;

    session::Job m_loading;
    session::Job m_saving;
    session::Job m_locating;
};

} // namespace h5loupe::gui
