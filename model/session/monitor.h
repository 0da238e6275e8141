#pragma once

#include "model/monitor/recording.h"
#include "model/session/job.h"
#include "model/session/recording_backup.h"
#include "model/session/worker_client.h"

namespace h5loupe::session
{

/// Watches one file through a worker of its own, and keeps the recording whatever becomes of either.
class Monitor : public QObject
{
    Q_OBJECT

public:
    Monitor(std::string path, monitor::Source source, QObject* parent = nullptr);
    ~Monitor() override;

    const monitor::Recording& recording() const { return m_recording; }
    bool isRunning() const { return m_isRunning; }
    /// Whether it was started since the last reset.
    bool hasBegun() const { return m_origin.has_value(); }
    qint64 workerProcessId() const { return m_worker.processId(); }

    /// How far a recording has come.
    struct Mark {
        monitor::Seconds duration{};
        std::uint64_t events = 0;
    };
    Mark mark() const { return {m_recording.duration, m_recording.observed.total() + m_recording.failedReads()}; }
    void setSaved(Mark mark);
    /// Whether closing would lose what cannot be had again at once: a retry, or a minute of watching.
    bool hasUnsavedResults() const;

    /// What is unsaved goes to a RecordingBackup every few seconds. This brings that up to date before it returns.
    void backUpNow();
    /// Why the last backup failed; empty if it did not.
    const QString& backupProblem() const { return m_backupProblem; }

    /// Also resumes.
    void start();
    void pause();
    /// Forgets what was recorded. A running watch goes on.
    void reset();
    /// Takes effect at once, and the recording goes on.
    void setSettings(const monitor::WatchSettings& settings);

signals:
    void changed();

private:
    void launchWorker();
    bool isUnsavedFor(monitor::Seconds time) const;
    void backUpInBackground();
    /// False if none is needed, or none can be made.
    bool prepareBackup();
    void noteBackup(const Result<void>& written);
    void discardBackup();

    monitor::Recording m_recording;
    std::optional<monitor::Clock::time_point> m_origin;
    Mark m_saved;
    bool m_isRunning = false;
    WorkerClient m_worker;
    QTimer m_relaunch;

    std::shared_ptr<const RecordingBackup> m_backup;
    QString m_backupProblem;
    QTimer m_backupTimer;
    Job m_backingUp;
};

} // namespace h5loupe::session
