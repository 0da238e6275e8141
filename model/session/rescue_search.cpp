#include "model/session/rescue_search.h"

#include "model/content/obstacle.h"
#include "model/session/display.h"

#include <fmt/format.h>

namespace h5loupe::session
{

void RescueSearch::start(const diagnosis::Rescue& wishes)
{
    struct Answer {
        std::shared_ptr<const Shared> shared;
        RescueReportPointer report;
    };
    m_sampling.cancel();
    m_shared.reset();
    m_search.start(
        [this, wishes](const std::stop_token& stop) -> Result<Answer> {
            const auto onProgress = [&](double fraction) {
                Job::post(stop, [this, fraction] { emit progressed(fraction); });
            };
            // The job's own token is stopped once it is done, and the survey lives on.
            std::stop_source searching;
            const std::stop_callback passOn(stop, [&] { searching.request_stop(); });
            try {
                return rescue::Survey::make(wishes, {.stop = searching.get_token()}, onProgress)
                    .map([](std::unique_ptr<rescue::Survey> survey) {
                        const RescueReportPointer report = shareLarge(survey->report());
                        return Answer{shareLarge(Shared{std::move(survey)}), report};
                    });
            } catch (const content::Stopped&) {
                return Answer();
            } catch (const content::Obstacle& obstacle) {
                return fail(fmt::format("The search ended: {}.", obstacle.what()));
            }
        },
        [this](const Result<Answer>& answer) {
            if (!answer) {
                emit failed(nameText(answer.error().message));
                return;
            }
            m_shared = answer->shared;
            emit succeeded(answer->report,
                           std::make_shared<const std::vector<rescue::Find>>(m_shared->survey->finds()));
        });
}

void RescueSearch::sample(format::Address key, std::uint64_t position)
{
    if (!m_shared)
        return;
    m_sampling.start(
        [shared = m_shared, key, position](const std::stop_token& stop) {
            const std::scoped_lock lock(*shared->mutex);
            return stop.stop_requested() ? ChunkSample() : sampleChunk(shared->survey->content(), key, position);
        },
        [this](const ChunkSample& chunk) { emit sampled(chunk); });
}

} // namespace h5loupe::session
