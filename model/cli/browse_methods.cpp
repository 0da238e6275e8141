#include "model/cli/worker.h"
#include "model/library/handle.h"
#include "model/library/sample_file.h"
#include "model/library/value_preview.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

void addBrowseMethods(WorkerMethods& methods)
{
    methods["version"] = [](const Json&, const SendProgress&) -> Result<Json> { return Json(library::version()); };
    methods["sample"] = [](const Json& params, const SendProgress&) {
        return library::writeSample(bytesFromJson(params.at("file"))).map([] { return Json(true); });
    };
    methods["values"] = [](const Json& params, const SendProgress&) -> Result<Json> {
        return toJson(library::readValues(valueRequestFromJson(params)));
    };
}

} // namespace h5loupe::cli
