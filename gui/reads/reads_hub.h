#pragma once

#include "model/session/trace_lab.h"

#include <QList>

class QAction;
class QWidget;

namespace h5loupe::gui
{

/// A window's one traced program, which every Reads view shows, and the commands and dialogs that act on it.
class ReadsHub : public QObject
{
    Q_OBJECT

public:
    explicit ReadsHub(QWidget* window);

    session::TraceLab& lab() { return m_lab; }

    /// The entries of the Trace menu.
    QList<QAction*> menuActions() const;

    void askForProgram();
    void openTrace(const QString& path);
    /// Runs the last program again, or asks for one.
    void runWith(const cache::Config& config);
    /// True once for each trace: whoever gets it may open the file that was read.
    bool claimFirstSight();
    /// False if a program runs, and the user wants it to go on.
    bool confirmClosing();

signals:
    void showRequested();
    void fileRequested(const QString& path);

private:
    struct Actions {
        QAction* run = nullptr;
        QAction* runWithSettings = nullptr;
        QAction* stop = nullptr;
        QAction* open = nullptr;
        QAction* save = nullptr;
    };

    void ask(const std::optional<cache::Config>& config);
    void editSettingsAndRun();
    void askForTrace();
    void saveTrace();
    void begin(const std::function<void()>& start);
    void enableActions();

    QWidget* m_window;
    session::TraceLab m_lab;
    Actions m_actions;
    bool m_isFirstSightClaimed = true;
};

} // namespace h5loupe::gui
