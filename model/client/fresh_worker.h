#pragma once

#include "model/protocol/messages.h"

namespace h5loupe::client
{

/// When a worker is killed: after a silence longer than `patience`, or soon after `isOver` returns true.
struct WorkerLimits {
    std::chrono::milliseconds patience;
    std::function<bool()> isOver;
};

/// The part of callFreshWorker() that is the same for all requests. `onProgress` fails on a report of the wrong type.
Result<protocol::Answer>
exchangeWithFreshWorker(const protocol::AnyRequest& request, const WorkerLimits& limits,
                        const std::function<Result<void>(const protocol::Answer&)>& onProgress);

Error unreadableMessage(const Error& why);

/// Runs one request in a worker of its own.
template <typename Request>
Result<typename Request::Reply> callFreshWorker(const Request& request, const WorkerLimits& limits,
                                                const protocol::OnProgress<Request>& onProgress)
{
    const auto passOn = [&](const protocol::Answer& news) {
        return protocol::answerAs<typename Request::Progress>(news).map(onProgress);
    };
    return exchangeWithFreshWorker(request, limits, passOn).and_then([](const protocol::Answer& reply) {
        return protocol::answerAs<typename Request::Reply>(reply).map_error(unreadableMessage);
    });
}

/// For a request that is soon done, and reports no progress.
template <typename Request>
Result<typename Request::Reply> callFreshWorker(const Request& request)
{
    return callFreshWorker(request, {std::chrono::minutes(2)}, [](const protocol::Nothing&) {});
}

} // namespace h5loupe::client
