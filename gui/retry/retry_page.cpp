#include "gui/retry/retry_page.h"

#include "gui/retry/monitor_text.h"
#include "gui/retry/recording_tabs.h"
#include "gui/retry/watch_settings_bar.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/buttons.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/tab_order.h"
#include "model/monitor/event_place.h"
#include "model/monitor/recording_file.h"
#include "model/session/demo.h"
#include "model/session/display.h"
#include "model/session/document.h"
#include "model/session/monitor.h"
#include "model/session/preferences.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace h5loupe::gui
{
namespace
{

QString recordingFilter()
{
    return RetryPage::tr("Recordings and counters (*.json);;All files (*)");
}

QString suggestedName(const monitor::Recording& recording, const QString& suffix)
{
    const QString stem = session::fromPath(std::filesystem::path(recording.path).stem());
    return stem.isEmpty() ? suffix : stem + '-' + suffix;
}

bool saveRecordingAs(QWidget* parent, const monitor::Recording& recording, std::string_view content)
{
    return saveAs(parent, RetryPage::tr("Save Recording"), suggestedName(recording, "recording.json"),
                  recordingFilter(), content);
}

} // namespace

RetryPage::RetryPage(session::Document* document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_demo(document != nullptr ? session::Demo::claim(document->path(), this) : nullptr),
      m_monitor(
          new session::Monitor(document != nullptr ? std::filesystem::absolute(document->file()->path()).string() : "",
                               m_demo != nullptr ? m_demo->kind() : monitor::Source::Watch, this)),
      m_settings(new WatchSettingsBar(document)),
      m_sourceBanner(new Banner),
      m_statusBanner(new Banner),
      m_stopDemoButton(m_sourceBanner->addButton(tr("Stop Demo"))),
      m_closeRecordingButton(m_sourceBanner->addButton(tr("Close Recording"))),
      m_summary(plainLabel()),
      m_tabs(new RecordingTabs)
{
    m_sourceBanner->setObjectName("monitorSource");
    m_statusBanner->setObjectName("monitorStatus");
    m_stopDemoButton->setObjectName("stopDemo");
    m_closeRecordingButton->setObjectName("closeRecording");
    m_summary->setObjectName("monitorSummary");
    m_summary->setMinimumWidth(100);
    addActions();

    connect(m_monitor, &session::Monitor::changed, this, &RetryPage::refresh);
    connect(m_tabs, &RecordingTabs::outdated, this, &RetryPage::refresh);
    connect(m_tabs, &RecordingTabs::eventChosen, this, &RetryPage::openEvent);
    connect(m_tabs, &RecordingTabs::exportBegun, this, [this] {
        emit attentionRequested();
        m_tabs->display(shownRecording());
    });
    connect(m_settings, &WatchSettingsBar::edited, m_monitor, &session::Monitor::setSettings);
    connect(m_stopDemoButton, &QPushButton::clicked, this, &RetryPage::stopDemo);
    connect(m_closeRecordingButton, &QPushButton::clicked, this, &RetryPage::closeRecording);
    connect(&session::Preferences::instance(), &session::Preferences::addressBaseChanged, this, &RetryPage::refresh);
    if (m_demo != nullptr) {
        connect(m_demo, &session::Demo::ended, this, [this](const QString& problem) {
            m_demoProblem = problem;
            refresh();
        });
        m_monitor->setSettings(
            {.interval = std::chrono::milliseconds(m_demo->kind() == monitor::Source::TearingDemo ? 2 : 0)});
        m_monitor->start();
    }
    refresh();
}

const monitor::Recording& RetryPage::shownRecording() const
{
    return m_opened ? *m_opened : m_monitor->recording();
}

void RetryPage::startDemo()
{
    launchDemo(monitor::Source::TearingDemo);
}

void RetryPage::openRecording(const QString& path)
{
    m_loading.start([file = session::toPath(path)](const std::stop_token&) { return monitor::loadRecording(file); },
                    [this, path](Result<monitor::Recording> recording) {
                        if (!recording) {
                            showError(window(), tr("Open Recording"), session::toQt(recording.error().message));
                            return;
                        }
                        m_opened = std::move(*recording);
                        markAsInput(this, path);
                        m_openedName = session::nameText(session::toPath(path).filename().string());
                        m_tabs->clearFilter();
                        emit attentionRequested();
                    });
}

bool RetryPage::confirmClosing()
{
    if (!m_monitor->hasUnsavedResults())
        return true;
    QMessageBox box(QMessageBox::Question, tr("Unsaved Recording"),
                    tr("Save what was recorded while watching %1?").arg(m_document->name()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window());
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    if (answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    return saveRecordingAs(window(), m_monitor->recording(), toFileContent(m_monitor->recording()));
}

void RetryPage::showEvent(QShowEvent*)
{
    refresh();
}

void RetryPage::addActions()
{
    m_watch = new QAction(this);
    m_watch->setShortcut(tr("Ctrl+M"));
    connect(m_watch, &QAction::triggered, this, &RetryPage::toggleWatching);
    m_reset = new QAction(tr("R&eset"), this);
    connect(m_reset, &QAction::triggered, this, [this] {
        m_monitor->reset();
        m_tabs->clearFilter();
    });
    m_chooseDatasets = new QAction(tr("&Choose Datasets…"), this);
    connect(m_chooseDatasets, &QAction::triggered, m_settings, &WatchSettingsBar::chooseDatasets);

    QMenu* demoMenu = makeDemoMenu();
    QMenu* recordingMenu = makeRecordingMenu();
    m_menuActions = {m_watch, m_reset, m_chooseDatasets, m_tabs->logScale()};
    for (const QMenu* menu : {demoMenu, recordingMenu}) {
        m_menuActions += new QAction(this);
        m_menuActions.back()->setSeparator(true);
        m_menuActions += menu->actions();
    }

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 4);
    layout->setSpacing(4);
    layout->addLayout(makeControls(demoMenu, recordingMenu));
    layout->addWidget(m_sourceBanner);
    layout->addWidget(m_statusBanner);
    layout->addWidget(m_summary);
    layout->addWidget(m_tabs, 1);
    chainTabOrder(this);
}

QMenu* RetryPage::makeDemoMenu()
{
    auto* menu = new QMenu(tr("Demo"), this);
    menu->addAction(tr("Start &Demo: Tearing Writer"), this, &RetryPage::startDemo)->setObjectName("startTearingDemo");
    menu->addAction(tr("Start Demo: &Healthy Writer"), this, [this] { launchDemo(monitor::Source::HealthyDemo); })
        ->setObjectName("startHealthyDemo");
    m_stopDemo = menu->addAction(tr("S&top Demo"), this, &RetryPage::stopDemo);
    return menu;
}

QMenu* RetryPage::makeRecordingMenu()
{
    auto* menu = new QMenu(tr("Recording"), this);
    menu->addAction(tr("&Open Recording or Counters…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Open Recording"), {}, recordingFilter());
        if (!path.isEmpty())
            openRecording(path);
    });
    menu->addAction(tr("S&ave Recording…"), this, &RetryPage::saveRecording)->setObjectName("saveRecording");

    QMenu* tables = menu->addMenu(tr("Export CS&V"));
    const auto addTable = [this, tables](const QString& title, monitor::CsvTable table) {
        tables->addAction(title, this, [this, table] { exportCsv(table); })
            ->setObjectName("exportCsv_" + session::toQt(nameIn(monitor::csvTableNames, table)));
    };
    addTable(tr("&Counts by Slot and Kind…"), monitor::CsvTable::Counts);
    addTable(tr("Over &Time…"), monitor::CsvTable::OverTime);
    addTable(tr("&Events…"), monitor::CsvTable::Events);

    m_tabs->addChartExports(menu->addMenu(tr("E&xport Chart as PNG or SVG")));
    m_outputActions = menu->actions().mid(1);
    return menu;
}

QBoxLayout* RetryPage::makeControls(QMenu* demoMenu, QMenu* recordingMenu)
{
    auto* row = new QHBoxLayout;
    const auto add = [row](QPushButton* button, const QString& objectName) {
        button->setObjectName(objectName);
        row->addWidget(button);
    };
    add(buttonFor(m_watch), "startWatching");
    add(buttonFor(m_reset), "resetWatch");
    row->addWidget(m_settings, 1);
    add(buttonFor(demoMenu), "demoMenu");
    add(buttonFor(recordingMenu), "recordingMenu");
    return row;
}

void RetryPage::toggleWatching()
{
    if (m_monitor->isRunning()) {
        m_monitor->pause();
        return;
    }
    m_monitor->start();
    emit attentionRequested();
}

void RetryPage::launchDemo(monitor::Source kind)
{
    stopDemo();
    session::Demo* demo = session::Demo::start(kind);
    connect(demo, &session::Demo::ready, this, [this, demo] {
        demo->disconnect(this);
        emit demoFileReady(demo->path());
    });
    connect(demo, &session::Demo::ended, this, [this, demo](const QString& problem) {
        demo->deleteLater();
        showError(window(), tr("Start Demo"), problem);
    });
}

void RetryPage::stopDemo()
{
    if (m_demo == nullptr)
        return;
    m_demo->stop();
    m_monitor->pause();
}

void RetryPage::closeRecording()
{
    m_opened.reset();
    markAsInput(this, {});
    m_tabs->clearFilter();
}

void RetryPage::saveRecording()
{
    m_saving.start([recording = shownRecording()](const std::stop_token&) { return toFileContent(recording); },
                   [this, isLive = !m_opened, mark = m_monitor->mark()](const std::string& content) {
                       if (saveRecordingAs(window(), shownRecording(), content) && isLive)
                           m_monitor->setSaved(mark);
                   });
}

void RetryPage::exportCsv(monitor::CsvTable table)
{
    const QString name = suggestedName(shownRecording(), session::toQt(nameIn(monitor::csvTableNames, table)) + ".csv");
    m_saving.start([recording = shownRecording(), table](const std::stop_token&) { return toCsv(recording, table); },
                   [this, name](const std::string& content) {
                       saveAs(window(), tr("Export CSV"), name, tr("CSV tables (*.csv)"), content);
                   });
}

void RetryPage::openEvent(const monitor::Event& event)
{
    const QString title = tr("Open Structure");
    const std::filesystem::path recorded = shownRecording().path;
    // A recording often travels with its file, so only the name must match.
    if (m_document == nullptr || m_document->file()->path().filename() != recorded.filename()) {
        showError(window(), title,
                  tr("This recording is of %1. Open that file, and then the recording, to see its structures.")
                      .arg(session::nameText(recorded.string())));
        return;
    }
    m_locating.start([file = m_document->file(), scan = m_document->scan(),
                      event](const std::stop_token& stop) { return monitor::placeOf(event, *file, scan.get(), stop); },
                     [this, title](const Result<format::StructureRef>& ref) {
                         if (ref)
                             emit structureRequested(*ref);
                         else
                             showError(window(), title, session::toQt(ref.error().message));
                     });
}

void RetryPage::refresh()
{
    const bool isDemoGone = m_demo != nullptr && !m_demo->hasFile();
    const bool canWatch = m_document != nullptr && !m_opened && !isDemoGone;
    const bool isRunning = m_monitor->isRunning();
    const QString start = m_monitor->hasBegun() ? tr("Resume") : tr("Start");
    m_watch->setText(isRunning ? tr("&Pause Watching") : tr("&%1 Watching").arg(start));
    m_watch->setIconText(isRunning ? tr("Pause") : start);
    m_watch->setEnabled(canWatch);
    m_reset->setEnabled(canWatch && m_monitor->hasBegun());
    m_chooseDatasets->setEnabled(canWatch);
    m_stopDemo->setEnabled(m_demo != nullptr && !isDemoGone);
    m_settings->setEnabled(canWatch);

    const monitor::Recording& recording = shownRecording();
    for (QAction* action : m_outputActions)
        action->setEnabled(m_opened || recording.polls > 0);
    m_settings->display(recording.settings);
    refreshBanners();
    QString activity = isRunning ? tr("Watching") : tr("Paused");
    if (m_opened)
        activity = tr("Recorded");
    else if (m_document == nullptr)
        activity = tr("Open an HDF5 file to watch it, or try a demo.");
    else if (!m_monitor->hasBegun())
        activity =
            tr("Watching opens the file as a SWMR reader, without a lock, and counts the retries of those reads.");
    m_summary->setText(summaryText(recording, activity));
    // Drawing is the costly part, and showEvent() catches up.
    if (isVisible())
        m_tabs->display(recording);
}

void RetryPage::refreshBanners()
{
    m_sourceBanner->showMessage(Tone::Info, m_opened            ? originText(*m_opened, m_openedName)
                                            : m_demo != nullptr ? demoText(*m_demo, m_demoProblem)
                                                                : QString());
    m_closeRecordingButton->setVisible(m_opened.has_value());
    m_stopDemoButton->setVisible(!m_opened && m_stopDemo->isEnabled());
    QString status = session::toQt(shownRecording().status.text);
    if (!m_monitor->backupProblem().isEmpty())
        status += '\n' + tr("The watch has no backup, so save it yourself. %1").arg(m_monitor->backupProblem());
    m_statusBanner->showMessage(Tone::Warning, status.trimmed());
}

} // namespace h5loupe::gui
