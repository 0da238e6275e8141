#pragma once

#include "model/cache/verdict.h"
#include "model/session/worker_client.h"

#include <memory>

namespace h5loupe::session
{

class Document;

/// A row of the lab's table.
struct LabRun {
    /// Counts from 1, and is never used again.
    unsigned number = 0;
    /// The tuning that made it, counted from 1; 0 for a single run.
    unsigned tuning = 0;
    cache::Workload workload;
    cache::Run run;
    bool isRecommended = false;
    /// What has arrived of a single run that is under way.
    std::vector<cache::Sample> liveSamples;

    const std::vector<cache::Sample>& samples() const
    {
        return run.trials.empty() ? liveSamples : run.typical().samples;
    }
    bool didSameWorkAs(const LabRun& other) const { return tuning == other.tuning && workload == other.workload; }
    /// "3: fixed 64 MiB".
    QString title() const;
};

/// A run is replaced, never changed, so that views may hold on to it.
using LabRuns = std::vector<std::shared_ptr<const LabRun>>;

/// Runs workloads and tunings on a document's file, one at a time, and keeps their results.
class CacheLab : public QObject
{
    Q_OBJECT

public:
    explicit CacheLab(const Document* document, QObject* parent = nullptr);

    void run(const cache::Workload& workload, double seconds, const cache::Config& config);
    void tune(const cache::Workload& workload, double seconds);
    /// Finished runs stay.
    void stop();
    bool isBusy() const { return m_worker.isBusy(); }
    qint64 workerId() const { return m_worker.processId(); }

    const LabRuns& runs() const { return m_runs; }
    /// Only while the lab is idle.
    void remove(const LabRuns& runs);

signals:
    void runsChanged();
    void busyChanged();
    void progressed(const QString& status, double fraction);
    void runStarted(const h5loupe::session::LabRun& run);
    void runFinished(const h5loupe::session::LabRun& run);
    void tuningFinished(const h5loupe::session::LabRun& chosen, const h5loupe::cache::Verdict& verdict);
    void failed(const QString& cause);

private:
    template <typename Request, typename News>
    void start(const Request& request, const QString& activity, const std::function<void(const News&)>& onNews,
               const std::function<void(const typename Request::Reply&)>& onSuccess);
    cache::Experiment experiment(const cache::Workload& workload, double seconds) const;
    void dropUnfinishedRun();
    const LabRun& change(std::size_t row, const std::function<void(LabRun&)>& edit);

    const Document* m_document;
    LabRuns m_runs;
    unsigned m_lastNumber = 0;
    unsigned m_lastTuning = 0;
    WorkerClient m_worker;
};

} // namespace h5loupe::session
