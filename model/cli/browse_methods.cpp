#include "model/cli/worker.h"
#include "model/hdf5/handle.h"
#include "model/hdf5/sample_file.h"
#include "model/hdf5/value_preview.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{

void addBrowseMethods(WorkerMethods& methods)
{
    methods["version"] = [](const Json&, const SendProgress&) -> Result<Json> { return Json(hdf5::version()); };
    methods["sample"] = [](const Json& params, const SendProgress&) {
        return hdf5::writeSample(bytesFromJson(params.at("file"))).map([] { return Json(true); });
    };
    methods["values"] = [](const Json& params, const SendProgress&) -> Result<Json> {
        return toJson(hdf5::readValues(valueRequestFromJson(params)));
    };
}

} // namespace h5loupe::cli
