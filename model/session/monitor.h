#pragma once

#include "model/monitor/recording.h"
#include "model/session/worker_client.h"

namespace h5loupe::session
{

/// Watches one file through a worker of its own, and keeps the recording whatever becomes of either.
class Monitor : public QObject
{
    Q_OBJECT

public:
    Monitor(std::string path, monitor::Source source, QObject* parent = nullptr);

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
    void setSaved(Mark mark) { m_saved = mark; }
    /// Whether closing would lose what cannot be had again at once: a retry, or a minute of watching.
    bool hasUnsavedResults() const;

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

    monitor::Recording m_recording;
    std::optional<monitor::Clock::time_point> m_origin;
    Mark m_saved;
    bool m_isRunning = false;
    WorkerClient m_worker;
    QTimer m_relaunch;
};

} // namespace h5loupe::session
