#include "model/cli/worker.h"

#include "model/base/worker_protocol.h"
#include "model/hdf5/handle.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iostream>

namespace h5loupe::cli
{
namespace
{

Result<Json> runMethod(const WorkerMethods& methods, const Json& request, const SendProgress& sendProgress)
{
    try {
        const auto name = request.at("method").get<std::string>();
        const auto method = methods.find(name);
        if (method == methods.end())
            return fail("The worker has no method " + name + '.');
        return method->second(request.at("params"), sendProgress);
    } catch (const std::exception& error) {
        return fail(error.what());
    }
}

} // namespace

void serveRequests(const WorkerMethods& methods)
{
    // libhdf5 prints cache reports on standard output, which would corrupt the channel.
    const system::Descriptor channel = system::takeStandardOutput();
    system::exitWithParent();
    const auto send = [&](const Json& message) { channel.writeAll(dumpJson(message) + '\n'); };

    send({{"protocol", workerProtocolVersion}, {"hdf5", hdf5::version()}});
    for (std::string line; std::getline(std::cin, line);) {
        const auto request = parseJson(line);
        if (!request || !request->contains("id"))
            return;
        const Json& id = request->at("id");
        const auto reply =
            runMethod(methods, *request, [&](const Json& progress) { send({{"id", id}, {"progress", progress}}); });
        send(reply ? Json{{"id", id}, {"result", *reply}} : Json{{"id", id}, {"error", reply.error().message}});
    }
}

Result<Json> callFreshWorker(const std::string& method, const Json& params, std::chrono::milliseconds patience,
                             const SendProgress& onProgress, const std::function<bool()>& isOver)
{
    system::ignoreBrokenPipes();
    auto worker = system::ChildProcess::start(system::ownExecutable(), {"worker"});
    if (!worker)
        return tl::unexpected(worker.error());
    worker->writeLine(dumpJson({{"id", 1}, {"method", method}, {"params", params}}));
    for (auto lastHeard = std::chrono::steady_clock::now(); !isOver || !isOver();) {
        const auto line = worker->readLine(std::min(patience, std::chrono::milliseconds(50)));
        if (!line && line.error() == system::ChildProcess::Silence::TimedOut) {
            if (std::chrono::steady_clock::now() - lastHeard < patience)
                continue;
            return fail(fmt::format("libhdf5 gave no answer for {:g} s, so it was stopped.",
                                    std::chrono::duration<double>(patience).count()));
        }
        if (!line)
            return fail(fmt::format("The process that runs libhdf5 ended with {}.", worker->kill()));
        auto message = parseJson(*line);
        if (!message)
            return message;
        if (message->contains("result"))
            return std::move(message->at("result"));
        if (message->contains("error"))
            return fail(message->at("error").get<std::string>());
        if (message->contains("progress") && onProgress)
            onProgress(message->at("progress"));
        lastHeard = std::chrono::steady_clock::now();
    }
    return fail("libhdf5 was still busy when the time was up, so it was stopped.");
}

} // namespace h5loupe::cli
