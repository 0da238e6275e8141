#include "model/session/cache_lab.h"

#include "model/cache/messages.h"
#include "model/cache/presets.h"
#include "model/cache/profile.h"
#include "model/cache/trace_guard.h"
#include "model/session/display.h"
#include "model/session/document.h"

#include <nlohmann/json.hpp>

namespace h5loupe::session
{

QString LabRun::title() const
{
    return QString("%1: %2").arg(number).arg(toQt(cache::shortName(run.config)));
}

CacheLab::CacheLab(const Document* document, QObject* parent) : QObject(parent), m_document(document) {}

void CacheLab::run(const cache::Workload& workload, double seconds, const cache::Config& config)
{
    stop();
    // Apply or an earlier run may have used the name.
    cache::Config traced = config;
    if (config.opensTraceFile)
        traced.traceFileName = cache::freeTraceName(config.traceFileName);
    const std::size_t row = m_runs.size();
    m_runs.push_back(std::make_shared<LabRun>(LabRun{++m_lastNumber, 0, workload, {traced}}));

    const auto onProgress = [this, row](const Json& progress) {
        change(row, [&](LabRun& live) {
            std::ranges::copy(cache::samplesFromJson(progress.at("samples")), std::back_inserter(live.liveSamples));
        });
    };
    const auto onDone = [this, row](const Result<Json>& trial) {
        emit runFinished(change(row, [&](LabRun& done) {
            done.run.trials.push_back(cache::trialFromJson(*trial));
            done.liveSamples.clear();
        }));
    };
    start({"cache.run", tr("running the workload"), onDone, onProgress},
          {{"experiment", experiment(workload, seconds)}, {"config", cache::configToJson(traced)}});
    emit runsChanged();
    emit runStarted(*m_runs.back());
}

void CacheLab::tune(const cache::Workload& workload, double seconds)
{
    stop();
    // Candidates are first reported in the order of their positions.
    const std::size_t firstRow = m_runs.size();
    const auto onProgress = [this, firstRow, workload, tuning = ++m_lastTuning](const Json& progress) {
        const std::size_t row = firstRow + progress.at("position").get<std::size_t>();
        if (row == m_runs.size())
            m_runs.push_back(std::make_shared<LabRun>(LabRun{++m_lastNumber, tuning, workload}));
        const bool isFirstReport = row == firstRow && m_runs[row]->run.trials.empty();
        const LabRun& changed = change(row, [&](LabRun& tried) { tried.run = cache::runFromJson(progress.at("run")); });
        if (isFirstReport)
            emit runStarted(changed);
    };
    const auto onDone = [this, firstRow](const Result<Json>& reply) {
        const cache::Verdict verdict = cache::verdictFromJson(*reply);
        emit tuningFinished(change(firstRow + verdict.chosen, [](LabRun& chosen) { chosen.isRecommended = true; }),
                            verdict);
    };
    start({"cache.tune", tr("tuning the cache"), onDone, onProgress}, {{"experiment", experiment(workload, seconds)}});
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

/// Takes over what runs and tunings share, so `request` sees neither failures nor status reports.
void CacheLab::start(WorkerClient::Request request, const Json& params)
{
    request.onProgress = [this, onResults = request.onProgress](const Json& progress) {
        if (progress.contains("status"))
            emit progressed(nameText(progress["status"].get<std::string>()), progress.at("fraction"));
        else
            onResults(progress);
    };
    request.onDone = [this, onSuccess = request.onDone](const Result<Json>& reply) {
        emit busyChanged();
        if (reply) {
            onSuccess(reply);
            return;
        }
        dropUnfinishedRun();
        emit failed(nameText(reply.error().message));
    };
    // Longer than the worker waits for a stuck trial, which it can report more exactly.
    request.patience = std::chrono::seconds(60);
    m_worker.call(std::move(request), params);
    emit busyChanged();
}

Json CacheLab::experiment(const cache::Workload& workload, double seconds) const
{
    return cache::toJson(cache::Experiment{m_document->file()->path(), workload, seconds});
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
