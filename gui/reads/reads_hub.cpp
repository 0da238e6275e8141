#include "gui/reads/reads_hub.h"

#include "gui/cache/settings_dialog.h"
#include "gui/reads/program_dialog.h"
#include "gui/widgets/dialogs.h"
#include "model/cache/presets.h"
#include "model/session/display.h"
#include "model/session/preferences.h"

#include <QAction>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace h5loupe::gui
{

ReadsHub::ReadsHub(QWidget* window) : QObject(window), m_window(window)
{
    const auto add = [this](const QString& text, const QString& shortcut, const std::function<void()>& act) {
        auto* action = new QAction(text, this);
        action->setIconText(QString(text).remove('&'));
        action->setShortcut(shortcut);
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    m_actions = {add(tr("&Run My Program…"), tr("Ctrl+Shift+R"), [this] { askForProgram(); }),
                 add(tr("Run with &Settings…"), {}, [this] { editSettingsAndRun(); }),
                 add(tr("S&top the Program"), {}, [this] { m_lab.stop(); }),
                 add(tr("&Open Trace…"), {}, [this] { askForTrace(); }),
                 add(tr("S&ave Trace…"), {}, [this] { saveTrace(); })};
    connect(&m_lab, &session::TraceLab::changed, this, &ReadsHub::enableActions);
    enableActions();
}

QList<QAction*> ReadsHub::menuActions() const
{
    return {m_actions.run, m_actions.runWithSettings, m_actions.stop, m_actions.open, m_actions.save};
}

void ReadsHub::askForProgram()
{
    ask(std::nullopt);
}

void ReadsHub::runWith(const cache::Config& config)
{
    if (m_lab.isRunning())
        return showError(m_window, tr("Run My Program"), tr("The program is still running. Stop it first."));
    if (m_lab.program() && !m_lab.isSavedTrace())
        begin([&] { m_lab.run(session::UserProgram(*m_lab.program()), config); });
    else
        ask(config);
}

bool ReadsHub::claimFirstSight()
{
    return !std::exchange(m_isFirstSightClaimed, true);
}

bool ReadsHub::confirmClosing()
{
    if (!m_lab.isRunning())
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Run My Program"), tr("Your program is still running. Closing kills it."),
                    QMessageBox::Cancel, m_window);
    const QPushButton* kill = box.addButton(tr("&Kill It and Close"), QMessageBox::DestructiveRole);
    box.exec();
    return box.clickedButton() == kill;
}

void ReadsHub::ask(const std::optional<cache::Config>& config)
{
    if (m_lab.isRunning()) {
        emit showRequested();
        return;
    }
    const QString recent = session::Preferences::instance().recentFiles().value(0);
    session::UserProgram program = m_lab.program().value_or(
        session::UserProgram{{}, recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent).path()});
    if (const session::ReportPointer& report = m_lab.report(); m_lab.isSavedTrace() && report != nullptr)
        program = {session::toQt(report->run.launch.command), session::fromPath(report->run.launch.folder)};
    auto* dialog = new ProgramDialog(program, config ? session::toQt(cache::shortName(*config)) : QString(), m_window);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, config] { begin([&] { m_lab.run(dialog->program(), config); }); });
    openOnce(dialog);
}

void ReadsHub::editSettingsAndRun()
{
    const session::ReportPointer& report = m_lab.report();
    const auto config = report == nullptr ? std::nullopt
                        : report->advised ? report->advised
                                          : report->run.launch.config;
    auto* dialog = new CacheSettingsDialog(config.value_or(cache::Config()), m_window);
    connect(dialog, &CacheSettingsDialog::runRequested, this, &ReadsHub::runWith);
    openOnce(dialog);
}

void ReadsHub::askForTrace()
{
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Open Trace"), {}, tr("Traces (*.trace);;All files (*)"));
    if (!path.isEmpty())
        openTrace(path);
}

void ReadsHub::openTrace(const QString& path)
{
    begin([&] { m_lab.openTrace(path); });
}

void ReadsHub::saveTrace()
{
    const QString title = tr("Save Trace");
    const QString path = askForSavePath(m_window, title, "run.trace", tr("Traces (*.trace);;All files (*)"));
    if (!path.isEmpty() && maySaveTo(m_window, title, path))
        m_lab.saveTrace(path);
}

void ReadsHub::begin(const std::function<void()>& start)
{
    m_isFirstSightClaimed = false;
    start();
    emit showRequested();
}

void ReadsHub::enableActions()
{
    for (QAction* action : {m_actions.run, m_actions.runWithSettings, m_actions.open})
        action->setEnabled(!m_lab.isRunning());
    m_actions.stop->setEnabled(m_lab.isRunning());
    m_actions.stop->setIconText(m_lab.isStopping() ? tr("Kill") : tr("Stop"));
    m_actions.save->setEnabled(m_lab.report() != nullptr);
}

} // namespace h5loupe::gui
