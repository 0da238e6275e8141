#pragma once

#include <functional>
#include <memory>
#include <stop_token>

namespace h5loupe::session
{

/// Runs `task` on a pool thread.
void runInBackground(std::function<void()> task);

/// Shares a value that may take long to free: whoever lets go of it last, a pool thread frees it.
template <typename T>
std::shared_ptr<const T> shareLarge(T value)
{
    return {new T(std::move(value)), [](const T* unused) { runInBackground([unused] { delete unused; }); }};
}

/// One piece of work off the GUI thread. Starting another, cancelling or destroying the job stops the work and
/// drops its answer, so `onDone` may use whatever owns the job. `work` outlives it, and must own all it uses.
class Job
{
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// `work` takes a std::stop_token and returns a value, which `onDone` receives in the event loop.
    template <typename Work, typename OnDone>
    void start(Work work, OnDone onDone)
    {
        using Value = std::invoke_result_t<Work&, const std::stop_token&>;
        auto value = std::make_shared<std::unique_ptr<Value>>();
        run([value, work = std::move(work)](
                const std::stop_token& stop) mutable { *value = std::make_unique<Value>(work(stop)); },
            [value, onDone = std::move(onDone)]() mutable { onDone(std::move(**value)); });
    }

    void cancel();
    bool isRunning() const { return m_stop.stop_possible(); }

    /// For progress: from within `work`, calls `report` in the event loop unless the job has been stopped by then.
    static void post(const std::stop_token& stop, std::function<void()> report);

    /// Whether any job's answer is still awaited.
    static bool isAnyRunning();

private:
    void run(std::function<void(const std::stop_token&)> work, std::function<void()> deliver);

    std::stop_source m_stop{std::nostopstate};
};

} // namespace h5loupe::session
