#include "model/cli/cure_run.h"

#include "model/cli/output.h"
#include "model/client/fresh_worker.h"
#include "model/output/new_file.h"
#include "model/system/interrupt.h"

#include <fmt/format.h>

namespace h5loupe::cli
{

Result<copy::Report> runCure(const diagnosis::Action& action, std::uint64_t memoryBytes)
{
    const auto attempt = [&](const auto& held) -> Result<copy::Report> {
        if (held.copy == "-")
            return fail("A copy is saved as a file, and cannot go to standard output. For a file named -, write ./-");
        const Result<system::DraftFile> draft = output::startNewFile(held.copy, held.file);
        if (!draft)
            return tl::unexpected(draft.error());
        ProgressLine line;
        auto finished = client::callFreshWorker(
            protocol::CureRequest{action, draft->path(), memoryBytes},
            {protocol::CureRequest::patience, system::wasInterrupted}, [&](const protocol::CureProgress& news) {
                line.show(fmt::format("{}: {:.0f}%", nameIn(copy::stageNames, news.progress.stage),
                                      100 * news.progress.fraction));
            });
        if (!finished)
            return tl::unexpected(finished.error());
        return draft->publish(system::IfPresent::Refuse).map([&] { return std::move(finished->report); });
    };
    system::deferInterrupts();
    Result<copy::Report> report = std::visit(attempt, action);
    if (!report && system::wasInterrupted())
        system::yieldToInterrupt();
    return report;
}

} // namespace h5loupe::cli
