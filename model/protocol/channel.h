#pragma once

// A client and the worker exchange one JSON object a line:
//
//     worker:  {"protocol": 2}                                      once, at the start
//     client:  {"id": 7, "request": MESSAGE}
//     worker:  {"id": 7, "progress": MESSAGE}                       any number of times
//     worker:  {"id": 7, "result": MESSAGE} or {"id": 7, "error": "sentence"}
//
// Requests are answered in order. A client cancels by killing the worker.

#include "model/protocol/messages.h"

namespace h5loupe::protocol
{

inline constexpr std::uint64_t protocolVersion = 2;

struct Call {
    std::uint64_t id = 0;
    /// Fails if the request cannot be read, which the worker can still answer.
    Result<AnyRequest> request;
};

struct Greeting {
    std::uint64_t version = protocolVersion;
};

struct Report {
    std::uint64_t id = 0;
    Answer progress;
};

struct Outcome {
    std::uint64_t id = 0;
    Result<Answer> reply;
};

using WorkerLine = std::variant<Greeting, Report, Outcome>;

/// Without the newline.
std::string callLine(std::uint64_t id, const AnyRequest& request);
std::string toLine(const WorkerLine& message);

/// These never throw, whatever the line holds. An error is a clause that names the faulty key.
Result<Call> parseCall(std::string_view line);
Result<WorkerLine> parseWorkerLine(std::string_view line);

} // namespace h5loupe::protocol
