#include "model/client/fresh_worker.h"

#include "model/protocol/channel.h"
#include "model/system/child_process.h"
#include "model/system/installation.h"
#include "model/system/process.h"

#include <fmt/format.h>

namespace h5loupe::client
{

Result<protocol::Answer> exchangeWithFreshWorker(const protocol::AnyRequest& request, const WorkerLimits& limits,
                                                 const std::function<Result<void>(const protocol::Answer&)>& onProgress)
{
    system::ignoreBrokenPipes();
    auto worker = system::ChildProcess::start(system::workerProgram());
    if (!worker)
        return tl::unexpected(worker.error());
    worker->writeLine(protocol::callLine(1, request));
    for (auto lastHeard = std::chrono::steady_clock::now(); !limits.isOver || !limits.isOver();) {
        const auto line = worker->readLine(std::min(limits.patience, std::chrono::milliseconds(50)));
        if (!line && line.error() == system::ChildProcess::Silence::TimedOut) {
            if (std::chrono::steady_clock::now() - lastHeard < limits.patience)
                continue;
            return fail(fmt::format("libhdf5 gave no answer for {:g} s, so it was stopped.",
                                    std::chrono::duration<double>(limits.patience).count()));
        }
        if (!line)
            return fail(fmt::format("The process that runs libhdf5 ended with {}.", worker->kill()));
        auto message = protocol::parseWorkerLine(*line);
        if (!message)
            return tl::unexpected(unreadableMessage(message.error()));
        if (auto* outcome = std::get_if<protocol::Outcome>(&*message))
            return std::move(outcome->reply);
        if (const auto* report = std::get_if<protocol::Report>(&*message)) {
            if (const Result<void> taken = onProgress(report->progress); !taken)
                return tl::unexpected(unreadableMessage(taken.error()));
        }
        lastHeard = std::chrono::steady_clock::now();
    }
    return fail("libhdf5 was still busy when the time was up, so it was stopped.");
}

Error unreadableMessage(const Error& why)
{
    return {fmt::format("The process that runs libhdf5 sent an unreadable message: {}.", why.message)};
}

} // namespace h5loupe::client
