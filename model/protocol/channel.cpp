#include "model/protocol/channel.h"

#include "model/protocol/message_json.h"

#include <nlohmann/json.hpp>

namespace h5loupe::protocol
{
namespace
{

Json lineToJson(const Greeting& greeting)
{
    return {{"protocol", greeting.version}};
}

Json lineToJson(const Report& report)
{
    return {{"id", report.id}, {"progress", answerToJson(report.progress)}};
}

Json lineToJson(const Outcome& outcome)
{
    if (!outcome.reply)
        return {{"id", outcome.id}, {"error", outcome.reply.error().message}};
    return {{"id", outcome.id}, {"result", answerToJson(*outcome.reply)}};
}

WorkerLine workerLineFrom(const JsonField& root)
{
    if (!root["protocol"].isNull())
        return Greeting{root["protocol"].count()};
    const std::uint64_t id = root["id"].count();
    if (!root["progress"].isNull())
        return Report{id, answerFrom(root["progress"])};
    if (!root["error"].isNull())
        return Outcome{id, fail(root["error"].bytes())};
    return Outcome{id, answerFrom(root["result"])};
}

Call callFrom(const JsonField& root)
{
    const std::uint64_t id = root["id"].count();
    try {
        return {id, requestFrom(root["request"])};
    } catch (const std::invalid_argument& error) {
        return {id, fail(std::string("The worker cannot read its request: ") + error.what() + '.')};
    }
}

} // namespace

std::string callLine(std::uint64_t id, const AnyRequest& request)
{
    return dumpJson({{"id", id}, {"request", requestToJson(request)}});
}

std::string toLine(const WorkerLine& message)
{
    return dumpJson(std::visit([](const auto& held) { return lineToJson(held); }, message));
}

Result<Call> parseCall(std::string_view line)
{
    return readJson(line, callFrom);
}

Result<WorkerLine> parseWorkerLine(std::string_view line)
{
    return readJson(line, workerLineFrom);
}

} // namespace h5loupe::protocol
