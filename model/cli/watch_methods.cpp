#include "model/cli/worker.h"
#include "model/hdf5/demo_writer.h"
#include "model/hdf5/watcher.h"
#include "model/monitor/sample_json.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

void addWatchMethods(WorkerMethods& methods)
{
    methods["watch"] = [](const Json& params, const SendProgress& sendProgress) -> Result<Json> {
        const auto send = [&](const monitor::Sample& sample) { sendProgress(monitor::toJson(sample)); };
        const auto ending = hdf5::Watcher(monitor::requestFrom(monitor::JsonField(params)), send).run();
        return Json{{"finished", ending == hdf5::Watcher::Ending::TimeIsUp}};
    };
    methods["demo"] = [](const Json& params, const SendProgress& sendProgress) -> Result<Json> {
        const monitor::JsonField request(params);
        hdf5::runDemoWriter(request["path"].bytes(), request["tears"].flag(), [&] { sendProgress(Json()); });
        return Json();
    };
}

} // namespace h5loupe::cli
