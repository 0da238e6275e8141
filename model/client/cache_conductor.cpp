#include "model/client/cache_conductor.h"

#include "model/cache/presets.h"
#include "model/client/fresh_worker.h"
#include "model/diagnosis/wording.h"
#include "model/format/file/open_file.h"

#include <H5public.h>
#include <fmt/format.h>

namespace h5loupe::client
{
namespace
{

/// A trial reports ten times a second, so this long a silence means that one call is stuck.
constexpr std::chrono::seconds trialPatience(15);

class Stopwatch
{
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count(); }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace

Result<cache::Trial> CacheConductor::run(const cache::Experiment& experiment, const cache::Config& config,
                                         const Listener& listener)
{
    if (const auto prepared = prepare(experiment, listener); !prepared)
        return tl::unexpected(prepared.error());
    const Stopwatch watch;
    return runTrial(experiment, config, {.seconds = experiment.seconds}, [&](const protocol::CacheSamples& samples) {
        tell(listener, "Running " + cache::shortName(config), watch.seconds() / experiment.seconds);
        if (listener.onSamples)
            listener.onSamples(samples);
    });
}

Result<CacheConductor::Tuning> CacheConductor::tune(const cache::Experiment& experiment, const Listener& listener)
{
    const Stopwatch watch;
    if (const auto prepared = prepare(experiment, listener); !prepared)
        return tl::unexpected(prepared.error());
    // The scan counts against the budget, but never takes more than half of it from the trials.
    const double end = std::max(experiment.seconds, watch.seconds() + experiment.seconds / 2);
    const auto tryConfig = [&](const cache::Config& config, const cache::TrialBudget& budget) {
        const auto announce = [&](const protocol::CacheSamples&) {
            tell(listener, "Trying " + cache::shortName(config), watch.seconds() / end);
        };
        announce({});
        return runTrial(experiment, config, budget, announce);
    };
    const auto passOn = [&](std::size_t position, const cache::Run& run) {
        if (listener.onTried)
            listener.onTried({position, run});
    };
    auto runs = cache::tune(m_plan->demand, {tryConfig, [&] { return end - watch.seconds(); }, passOn});
    if (!runs)
        return tl::unexpected(runs.error());
    cache::Verdict verdict = cache::judge(*runs, m_plan->demand, experiment.file);
    return Tuning{std::move(*runs), std::move(verdict)};
}

Result<void> CacheConductor::prepare(const cache::Experiment& experiment, const Listener& listener)
{
    if (m_plan && m_plannedWorkload == experiment.workload && system::stampOf(experiment.file) == m_plannedStamp)
        return {};
    m_plan.reset();
    const auto opened = format::openFile(experiment.file);
    if (!opened)
        return tl::unexpected(opened.error());
    const format::File& file = **opened;
    const auto scan = scan::scanFile(
        file, {}, [&](const scan::ScanProgress& progress) { tell(listener, "Scanning", progress.fraction); });
    const std::string listing = "Listing the steps";
    auto plan = cache::makePlan(file, *scan, experiment.workload, [&] { tell(listener, listing, 0); });
    if (!plan)
        return tl::unexpected(plan.error());
    m_plan = std::move(*plan);
    m_plannedWorkload = experiment.workload;
    m_plannedStamp = file.stamp();
    m_refusal = diagnosis::whyLibraryRefuses(file);
    if (const auto needed = scan->oldestLibrary; needed > std::array<unsigned, 2>{H5_VERS_MAJOR, H5_VERS_MINOR})
        m_refusal = fmt::format("Parts of this file need HDF5 {}.{}, and h5loupe uses {}.{}.{}.", needed[0], needed[1],
                                H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE);
    return {};
}

Result<cache::Trial> CacheConductor::runTrial(const cache::Experiment& experiment, const cache::Config& config,
                                              const cache::TrialBudget& budget,
                                              const protocol::OnProgress<protocol::TrialRequest>& onSamples) const
{
    const protocol::TrialRequest request{experiment.file, experiment.workload.kind, m_plan->source, config, budget};
    auto reply = callFreshWorker(request, {trialPatience}, onSamples);
    const auto explained = [this](const std::string& cause) {
        return cause + (cause.ends_with('.') ? "" : ".") + (m_refusal ? ' ' + *m_refusal : "");
    };
    if (!reply)
        return fail(explained(reply.error().message));
    cache::Trial trial = std::move(reply->trial);
    if (trial.failedOperations > 0)
        trial.firstFailure = explained(trial.firstFailure);
    return trial;
}

void CacheConductor::tell(const Listener& listener, const std::string& status, double fraction)
{
    const auto now = std::chrono::steady_clock::now();
    if (now - m_lastStatus < std::chrono::milliseconds(100))
        return;
    m_lastStatus = now;
    listener.onStatus({status, std::min(fraction, 1.0)});
}

} // namespace h5loupe::client
