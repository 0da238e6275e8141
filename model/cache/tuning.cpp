#include "model/cache/tuning.h"

#include "model/cache/presets.h"
#include "model/cache/verdict.h"

#include <algorithm>

namespace h5loupe::cache
{
namespace
{

constexpr std::size_t mostTrials = 7;
constexpr std::uint64_t fewestOperations = 200;

/// With a quarter to spare, in whole mebibytes, within the ceiling.
std::uint64_t roomFor(std::uint64_t bytes)
{
    const std::uint64_t capped = std::min(bytes, sizeCeiling);
    return std::min((capped + capped / 4) / mebibyte * mebibyte + mebibyte, sizeCeiling);
}

class Search
{
public:
    Search(const std::vector<Config>& candidates, const TuningHooks& hooks) : m_hooks(hooks)
    {
        for (const Config& config : candidates)
            m_runs.push_back({config});
    }

    Result<std::vector<Run>> finish()
    {
        if (const auto calibrated = calibrate(); !calibrated)
            return tl::unexpected(calibrated.error());
        tryRun(0);
        if (!m_runs.front().error.empty())
            return fail(m_runs.front().error);
        // However short the budget, the most promising candidate gets its chance.
        for (std::size_t run = 1; run < m_runs.size() && (run == 1 || m_hooks.secondsLeft() > m_reserve); ++run)
            tryRun(run);
        for (std::size_t round = 2; round <= mostTrials; ++round)
            repeatContenders(round);
        return std::move(m_runs);
    }

private:
    /// Finds how much work fits in one trial. It also warms the system's cache, so that no candidate pays for that.
    Result<void> calibrate()
    {
        const double seconds = std::max(m_hooks.secondsLeft(), 0.0);
        const double slice = std::max(seconds / static_cast<double>(3 * m_runs.size() + 6), 0.02);
        const auto trial = m_hooks.runTrial(m_runs[1].config, {.seconds = slice});
        if (!trial)
            return tl::unexpected(trial.error());
        m_budget = {std::max(trial->operations, fewestOperations), 2 * slice};
        m_reserve = seconds / 3;
        return {};
    }

    void tryRun(std::size_t position)
    {
        Run& run = m_runs[position];
        if (auto trial = m_hooks.runTrial(run.config, m_budget))
            run.trials.push_back(std::move(*trial));
        else
            run.error = trial.error().message;
        m_hooks.onRunChanged(position, run);
    }

    bool isContender(const Run& run) const
    {
        if (run.trials.empty() || !run.error.empty())
            return false;
        // One slow trial may be bad luck, so only a wide gap rules a run out.
        return &run == m_runs.data() || std::ranges::none_of(m_runs, [&](const Run& other) {
            return !other.trials.empty() && outruns(other, run) &&
                   2 * other.typical().secondsPerOperation() < run.typical().secondsPerOperation();
        });
    }

    /// In turns, so that a busy spell of the machine hits all alike.
    void repeatContenders(std::size_t round)
    {
        const std::size_t leader = chooseRun(m_runs, 1);
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            const bool isNeededForVerdict = round <= fewestTrials && leader != 0 && (run == 0 || run == leader);
            if (isContender(m_runs[run]) && (isNeededForVerdict || m_hooks.secondsLeft() > m_budget.seconds / 2))
                tryRun(run);
        }
    }

    const TuningHooks& m_hooks;
    std::vector<Run> m_runs;
    TrialBudget m_budget;
    /// Seconds kept for repeats.
    double m_reserve = 0;
};

} // namespace

std::vector<Config> candidatesFor(const Demand& demand)
{
    std::vector<Config> candidates{Config{}};
    if (demand.heapBytes >= sizeCeiling)
        candidates.push_back(unboundedCache());
    // Sizes within a tenth of each other could not be told apart, and would only use up the budget.
    const auto addFixed = [&](std::uint64_t bytes) {
        const auto isClose = [&](const Config& other) {
            return other == fixedCache(other.maxSize) &&
                   10 * std::min(bytes, other.maxSize) > 9 * std::max(bytes, other.maxSize);
        };
        if (std::ranges::none_of(candidates, isClose))
            candidates.push_back(fixedCache(bytes));
    };
    const std::uint64_t enough = roomFor(demand.metadataBytes);
    addFixed(enough);
    candidates.push_back(adaptiveCache(sizeCeiling));
    candidates.push_back(eagerCache(sizeCeiling));
    if (enough > Config().maxSize)
        addFixed(sizeCeiling);
    for (const std::uint64_t bytes : {demand.heapBytes, demand.heapBytes + demand.indexBytes}) {
        if (bytes > mebibyte)
            addFixed(roomFor(bytes));
    }
    for (std::uint64_t bytes = enough / mebibyte / 2 * mebibyte, steps = 0; bytes > 0 && steps < 2; ++steps) {
        addFixed(bytes);
        bytes = bytes / mebibyte / 4 * mebibyte;
    }
    return candidates;
}

Result<std::vector<Run>> tune(const Demand& demand, const TuningHooks& hooks)
{
    return Search(candidatesFor(demand), hooks).finish();
}

} // namespace h5loupe::cache
