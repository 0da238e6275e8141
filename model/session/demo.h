#pragma once

#include "model/monitor/recording.h"
#include "model/session/worker_client.h"

#include <memory>

class QLockFile;
class QTemporaryDir;

namespace h5loupe::session
{

/// A real SWMR writer, in a worker, on a scratch file that is removed when the demo stops.
class Demo : public QObject
{
    Q_OBJECT

public:
    /// `kind` is one of the two demo sources. The demo belongs to the application until it is claimed, and ends by
    /// itself if it never is.
    static Demo* start(monitor::Source kind);

    /// Makes `owner` the parent of the demo that writes to `path`; null if there is none.
    static Demo* claim(const QString& path, QObject* owner);

    ~Demo() override;

    monitor::Source kind() const { return m_kind; }
    const QString& path() const { return m_path; }
    bool isWriting() const { return m_worker.isBusy(); }
    bool hasFile() const { return m_folder != nullptr; }

    /// Ends the writer and removes its file.
    void stop();

signals:
    /// The file can be opened.
    void ready();
    /// The writer ended by itself; `problem` is empty if it simply reached its limit.
    void ended(const QString& problem);

private:
    explicit Demo(monitor::Source kind);
    void launch();

    monitor::Source m_kind;
    QString m_path;
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<QLockFile> m_lock;
    bool m_isReady = false;
    QTimer m_unclaimed;
    WorkerClient m_worker;
};

} // namespace h5loupe::session
