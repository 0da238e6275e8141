#pragma once

#include "model/base/json.h"

#include <QObject>
#include <QTimer>

#include <chrono>
#include <deque>
#include <functional>

class QProcess;

namespace h5loupe::session
{

/// One `h5loupe-cli worker` process, started on demand and again after it dies. Nothing here blocks.
class WorkerClient : public QObject
{
    Q_OBJECT

public:
    struct Request {
        std::string method;
        /// Completes "The worker stopped while ...", such as "applying cache settings".
        QString activity;
        /// Called exactly once, from the event loop, unless the request is cancelled.
        std::function<void(const Result<Json>&)> onDone;
        std::function<void(const Json&)> onProgress;
        /// The worker is killed after this long without a message.
        std::chrono::milliseconds patience = std::chrono::seconds(20);
    };

    explicit WorkerClient(QObject* parent = nullptr);
    ~WorkerClient() override;

    /// The worker lies beside the running program, unless a test names another.
    static void setProgram(const QString& path);

    void call(Request request, const Json& params);

    /// Kills the worker and forgets every unanswered request.
    void cancel();

    bool isBusy() const { return !m_waiting.empty(); }

    /// 0 while no worker runs.
    qint64 processId() const;

signals:
    void started(const QString& hdf5Version);

private:
    void start();
    void readMessages();
    void handle(const Json& message);
    void failAll(const QString& cause);
    void restartWatchdog();

    QProcess* m_process = nullptr;
    QTimer m_watchdog;
    std::deque<std::pair<std::uint64_t, Request>> m_waiting;
    std::uint64_t m_lastId = 0;
};

} // namespace h5loupe::session
