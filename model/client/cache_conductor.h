#pragma once

#include "model/cache/plan.h"
#include "model/protocol/messages.h"

namespace h5loupe::client
{

/// Plans a workload with our own reader, and hands each trial to a fresh worker. libhdf5 opens no file here.
class CacheConductor
{
public:
    struct Listener {
        /// At most ten times a second.
        std::function<void(const protocol::LabStatus&)> onStatus;
        /// New samples of a single run. May be null.
        std::function<void(const protocol::CacheSamples&)> onSamples;
        /// After each trial of a tuning. May be null.
        std::function<void(const protocol::TriedCandidate&)> onTried;
    };

    struct Tuning {
        std::vector<cache::Run> runs;
        cache::Verdict verdict;
    };

    Result<cache::Trial> run(const cache::Experiment& experiment, const cache::Config& config,
                             const Listener& listener);
    Result<Tuning> tune(const cache::Experiment& experiment, const Listener& listener);

private:
    Result<void> prepare(const cache::Experiment& experiment, const Listener& listener);
    Result<cache::Trial> runTrial(const cache::Experiment& experiment, const cache::Config& config,
                                  const cache::TrialBudget& budget,
                                  const protocol::OnProgress<protocol::TrialRequest>& onSamples) const;
    void tell(const Listener& listener, const std::string& status, double fraction);

    /// Kept, so that trying other settings on the same workload needs no second scan.
    std::optional<cache::Plan> m_plan;
    cache::Workload m_plannedWorkload;
    system::FileStamp m_plannedStamp;
    /// Why libhdf5 is expected to refuse the file, or parts of it.
    std::optional<std::string> m_refusal;
    std::chrono::steady_clock::time_point m_lastStatus;
};

} // namespace h5loupe::client
