#include "model/cli/worker.h"
#include "model/library/demo_writer.h"
#include "model/library/watcher.h"
#include "model/retry/sample_json.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

void addWatchMethods(WorkerMethods& methods)
{
    methods["watch"] = [](const Json& params, const SendProgress& sendProgress) -> Result<Json> {
        const auto send = [&](const retry::Sample& sample) { sendProgress(retry::toJson(sample)); };
        const auto ending = library::Watcher(retry::requestFrom(retry::JsonField(params)), send).run();
        return Json{{"finished", ending == library::Watcher::Ending::TimeIsUp}};
    };
    methods["demo"] = [](const Json& params, const SendProgress& sendProgress) -> Result<Json> {
        const retry::JsonField request(params);
        library::runDemoWriter(request["path"].bytes(), request["tears"].flag(), [&] { sendProgress(Json()); });
        return Json();
    };
}

} // namespace h5loupe::cli
