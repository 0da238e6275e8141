#include "model/session/cache_lab.h"

#include "model/cache/presets.h"
#include "model/cache/trace_guard.h"
#include "model/session/display.h"
#include "model/session/document.h"

namespace h5loupe::session
{

QString LabRun::title() const
{
    return QString("%1: %2").arg(number).arg(toQt(cache::shortName(run.config)));
}

CacheLab::CacheLab(const Document* document, QObject* parent) : QObject(parent), m_document(document) {}

/// Takes over what runs and tunings share, so the callbacks see neither failures nor status reports.
template <typename Request, typename News>
void CacheLab::start(const Request& request, const QString& activity, const std::function<void(const News&)>& onNews,
                     const std::function<void(const typename Request::Reply&)>& onSuccess)
{
    const auto onProgress = [this, onNews](const typename Request::Progress& progress) {
        if (const auto* status = std::get_if<protocol::LabStatus>(&progress))
            emit progressed(nameText(status->text), status->fraction);
        else
            onNews(std::get<News>(progress));
    };
    const auto onDone = [this, onSuccess](const Result<typename Request::Reply>& reply) {
        emit busyChanged();
        if (reply) {
            onSuccess(*reply);
            return;
        }
        dropUnfinishedRun();
        emit failed(nameText(reply.error().message));
    };
    // Longer than the worker waits for a stuck trial, which it can report more exactly.
    m_worker.call(request, {activity, onDone, onProgress, std::chrono::seconds(60)});
    emit busyChanged();
}

void CacheLab::run(const cache::Workload& workload, double seconds, const cache::Config& config)
{
    stop();
    // Apply or an earlier run may have used the name.
    cache::Config traced = config;
    if (config.opensTraceFile)
        traced.traceFileName = cache::freeTraceName(config.traceFileName);
    const std::size_t row = m_runs.size();
    m_runs.push_back(std::make_shared<LabRun>(LabRun{++m_lastNumber, 0, workload, {traced}}));

    const std::function onSamples = [this, row](const protocol::CacheSamples& news) {
        change(row, [&](LabRun& live) { std::ranges::copy(news.samples, std::back_inserter(live.liveSamples)); });
    };
    const auto onDone = [this, row](const protocol::FinishedTrial& finished) {
        emit runFinished(change(row, [&](LabRun& done) {
            done.run.trials.push_back(finished.trial);
            done.liveSamples.clear();
        }));
    };
    start(protocol::RunRequest{experiment(workload, seconds), traced}, tr("running the workload"), onSamples, onDone);
    emit runsChanged();
    emit runStarted(*m_runs.back());
}

void CacheLab::tune(const cache::Workload& workload, double seconds)
{
    stop();
    const std::size_t firstRow = m_runs.size();
    const std::function onTried = [this, firstRow, workload,
                                   tuning = ++m_lastTuning](const protocol::TriedCandidate& news) {
        if (news.position > m_runs.size() - firstRow) {
            m_worker.reject({tr("candidate %1 came out of turn").arg(news.position).toStdString()});
            return;
        }
        const std::size_t row = firstRow + news.position;
        if (row == m_runs.size())
            m_runs.push_back(std::make_shared<LabRun>(LabRun{++m_lastNumber, tuning, workload}));
        const bool isFirstReport = row == firstRow && m_runs[row]->run.trials.empty();
        const LabRun& changed = change(row, [&](LabRun& tried) { tried.run = news.run; });
        if (isFirstReport)
            emit runStarted(changed);
    };
    const auto onDone = [this, firstRow](const protocol::FinishedTuning& finished) {
        const std::size_t chosen = finished.verdict.chosen;
        if (chosen >= m_runs.size() - firstRow || m_runs[firstRow + chosen]->run.trials.empty())
            emit failed(tr("The worker recommended settings that it had not measured."));
        else
            emit tuningFinished(change(firstRow + chosen, [](LabRun& best) { best.isRecommended = true; }),
                                finished.verdict);
    };
    start(protocol::TuneRequest{experiment(workload, seconds)}, tr("tuning the cache"), onTried, onDone);
}

void CacheLab::stop()
{
    if (!isBusy())
        return;
    m_worker.cancel();
    dropUnfinishedRun();
    emit busyChanged();
}

void CacheLab::remove(const LabRuns& runs)
{
    if (isBusy())
        return;
    std::erase_if(m_runs,
                  [unwanted = runs](const auto& run) { return std::ranges::find(unwanted, run) != unwanted.end(); });
    emit runsChanged();
}

cache::Experiment CacheLab::experiment(const cache::Workload& workload, double seconds) const
{
    return {m_document->file()->path(), workload, seconds};
}

void CacheLab::dropUnfinishedRun()
{
    if (std::erase_if(m_runs, [](const auto& each) { return each->run.trials.empty() && each->run.error.empty(); }) > 0)
        emit runsChanged();
}

const LabRun& CacheLab::change(std::size_t row, const std::function<void(LabRun&)>& edit)
{
    auto changed = std::make_shared<LabRun>(*m_runs.at(row));
    edit(*changed);
    m_runs[row] = std::move(changed);
    emit runsChanged();
    return *m_runs[row];
}

} // namespace h5loupe::session
