#pragma once

#include "model/base/json.h"
#include "model/system/process.h"

#include <chrono>
#include <functional>
#include <map>

namespace h5loupe::cli
{

/// Streams one value to the client, which also tells its watchdog that work goes on.
using SendProgress = std::function<void(const Json&)>;

/// May also throw: the exception's text becomes the error reply.
using WorkerMethod = std::function<Result<Json>(const Json& params, const SendProgress&)>;
using WorkerMethods = std::map<std::string, WorkerMethod>;

/// Answers requests until the client closes the channel.
void serveRequests(const WorkerMethods& methods);

/// Runs one method in a fresh worker, which is killed if it stays silent for longer than `patience`, or
/// soon after `isOver` returns true.
Result<Json> callFreshWorker(const std::string& method, const Json& params, std::chrono::milliseconds patience,
                             const SendProgress& onProgress = {}, const std::function<bool()>& isOver = {});

void addCacheMethods(WorkerMethods& methods);
void addWatchMethods(WorkerMethods& methods);
void addBrowseMethods(WorkerMethods& methods);

} // namespace h5loupe::cli
