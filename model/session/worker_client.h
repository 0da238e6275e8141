#pragma once

#include "model/protocol/channel.h"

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
    template <typename Request>
    struct Handlers {
        /// Completes "The worker stopped while ...", such as "applying cache settings".
        QString activity;
        /// Called exactly once, from the event loop, unless the request is cancelled.
        std::function<void(const Result<typename Request::Reply>&)> onDone;
        protocol::OnProgress<Request> onProgress;
        /// The worker is killed after this long without a message.
        std::chrono::milliseconds patience = std::chrono::seconds(20);
    };

    explicit WorkerClient(QObject* parent = nullptr);
    ~WorkerClient() override;

    /// The worker lies beside the running program, unless a test names another.
    static void setProgram(const QString& path);
    static QString program();

    /// A message that is malformed, or of another type than the request names, ends the worker and fails the call.
    template <typename Request>
    void call(const Request& request, Handlers<Request> handlers)
    {
        const auto isReply = [](const protocol::Answer& answer) {
            return std::holds_alternative<typename Request::Reply>(answer);
        };
        const auto takeReply = [onDone = std::move(handlers.onDone)](const Result<protocol::Answer>& reply) {
            onDone(reply.and_then(protocol::answerAs<typename Request::Reply>));
        };
        const auto takeProgress = [onProgress = std::move(handlers.onProgress)](const protocol::Answer& answer) {
            return protocol::answerAs<typename Request::Progress>(answer).map([&](const auto& news) {
                if (onProgress)
                    onProgress(news);
            });
        };
        send(request, {++m_lastId, handlers.activity, isReply, takeReply, takeProgress, handlers.patience});
    }

    /// For a progress report that is well formed but cannot be true: ends the worker, and fails the call with `why`.
    void reject(const Error& why);

    /// Kills the worker and forgets every unanswered request.
    void cancel();

    bool isBusy() const { return !m_waiting.empty(); }

    /// 0 while no worker runs.
    qint64 processId() const;

private:
    /// A call that has no reply yet.
    struct Waiting {
        std::uint64_t id = 0;
        QString activity;
        bool (*isReply)(const protocol::Answer&) = nullptr;
        std::function<void(const Result<protocol::Answer>&)> takeReply;
        /// Fails, having done nothing, on a report of the wrong type.
        std::function<Result<void>(const protocol::Answer&)> takeProgress;
        std::chrono::milliseconds patience{};
    };

    void send(const protocol::AnyRequest& request, Waiting waiting);
    void start();
    void readMessages();
    void handle(const protocol::Greeting& greeting);
    void handle(const protocol::Report& report);
    void handle(const protocol::Outcome& outcome);
    /// Otherwise it rejects the message.
    bool checkIsAwaited(std::uint64_t id);
    void failAll(const QString& cause);
    void restartWatchdog();

    QProcess* m_process = nullptr;
    QTimer m_watchdog;
    std::deque<Waiting> m_waiting;
    std::uint64_t m_lastId = 0;
};

} // namespace h5loupe::session
