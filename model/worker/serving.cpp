#include "model/worker/serving.h"

#include "model/client/cache_conductor.h"
#include "model/hdf5/cache_settings.h"
#include "model/hdf5/cache_trial.h"
#include "model/hdf5/demo_writer.h"
#include "model/hdf5/sample_file.h"
#include "model/hdf5/watcher.h"
#include "model/protocol/channel.h"
#include "model/system/process.h"
#include "model/worker/curing.h"

#include <iostream>

namespace h5loupe::worker
{
namespace
{

/// One method for each request. Sending progress also tells the client's watchdog that work goes on. A method may
/// throw: the exception's text becomes the error reply.
class Methods
{
public:
    template <typename Request>
    using Send = const protocol::OnProgress<Request>&;

    static Result<protocol::LibraryVersion> answer(const protocol::VersionRequest&, Send<protocol::VersionRequest>)
    {
        return protocol::LibraryVersion{hdf5::version()};
    }

    static Result<protocol::Nothing> answer(const protocol::SampleRequest& request, Send<protocol::SampleRequest>)
    {
        return hdf5::writeSample(request.file, request.kind).map([] { return protocol::Nothing(); });
    }

    Result<protocol::AppliedCache> answer(const protocol::ApplyCacheRequest& request, Send<protocol::ApplyCacheRequest>)
    {
        return protocol::AppliedCache{m_cacheHandle.apply(request.file, request.config)};
    }

    static Result<protocol::FinishedTrial> answer(const protocol::TrialRequest& request,
                                                  Send<protocol::TrialRequest> send)
    {
        return protocol::FinishedTrial{
            hdf5::runTrial(request, [&](const std::vector<cache::Sample>& samples) { send({samples}); })};
    }

    Result<protocol::FinishedTrial> answer(const protocol::RunRequest& request, Send<protocol::RunRequest> send)
    {
        return m_conductor.run(request.experiment, request.config, {.onStatus = send, .onSamples = send})
            .map([](const cache::Trial& trial) { return protocol::FinishedTrial{trial}; });
    }

    Result<protocol::FinishedTuning> answer(const protocol::TuneRequest& request, Send<protocol::TuneRequest> send)
    {
        return m_conductor.tune(request.experiment, {.onStatus = send, .onTried = send})
            .map([](const client::CacheConductor::Tuning& tuning) { return protocol::FinishedTuning{tuning.verdict}; });
    }

    static Result<protocol::WatchEnd> answer(const protocol::WatchRequest& request, Send<protocol::WatchRequest> send)
    {
        hdf5::Watcher watcher(request, [&](const monitor::Sample& sample) { send({sample}); });
        return protocol::WatchEnd{watcher.run() == hdf5::Watcher::Ending::TimeIsUp};
    }

    static Result<protocol::FinishedCure> answer(const protocol::CureRequest& request, Send<protocol::CureRequest> send)
    {
        return carryOut(request, [&](const copy::Progress& progress) { send({progress}); })
            .map([](copy::Report report) { return protocol::FinishedCure{std::move(report)}; });
    }

    static Result<protocol::Nothing> answer(const protocol::DemoRequest& request, Send<protocol::DemoRequest> send)
    {
        hdf5::runDemoWriter(request.file, request.tears, [&] { send({}); });
        return protocol::Nothing();
    }

private:
    hdf5::CacheHandle m_cacheHandle;
    client::CacheConductor m_conductor;
};

protocol::Answer toAnswer(const auto& message)
{
    return message;
}

template <typename... Messages>
protocol::Answer toAnswer(const std::variant<Messages...>& message)
{
    return std::visit([](const auto& held) { return protocol::Answer(held); }, message);
}

Result<protocol::Answer> runMethod(Methods& methods, const protocol::AnyRequest& any,
                                   const std::function<void(protocol::Answer)>& sendProgress)
{
    const auto run = [&]<typename Request>(const Request& request) {
        return methods.answer(request, [&](const typename Request::Progress& news) { sendProgress(toAnswer(news)); })
            .map([](const typename Request::Reply& reply) { return toAnswer(reply); });
    };
    try {
        return std::visit(run, any);
    } catch (const std::exception& error) {
        return fail(error.what());
    }
}

} // namespace

void serveRequests()
{
    hdf5::initialise();
    // libhdf5 prints cache reports on standard output, which would corrupt the channel.
    const system::Descriptor channel = system::takeStandardOutput();
    system::exitWithParent();
    const auto send = [&](const protocol::WorkerLine& line) { channel.writeAll(toLine(line) + '\n'); };

    Methods methods;
    send(protocol::Greeting());
    for (std::string line; std::getline(std::cin, line);) {
        const auto call = protocol::parseCall(line);
        if (!call)
            return;
        const auto sendProgress = [&](protocol::Answer news) { send(protocol::Report{call->id, std::move(news)}); };
        const auto run = [&](const protocol::AnyRequest& request) { return runMethod(methods, request, sendProgress); };
        send(protocol::Outcome{call->id, call->request.and_then(run)});
    }
}

} // namespace h5loupe::worker
