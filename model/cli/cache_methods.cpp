#include "model/cache/profile.h"
#include "model/cli/cache_conductor.h"
#include "model/hdf5/cache_settings.h"

#include <nlohmann/json.hpp>

namespace h5loupe::cli
{
namespace
{

CacheConductor::Listener forwardingTo(const SendProgress& send)
{
    return {[&send](const std::string& status, double fraction) { send({{"status", status}, {"fraction", fraction}}); },
            [&send](const Json& samples) { send({{"samples", samples}}); },
            [&send](std::size_t position, const cache::Run& run) {
                send({{"position", position}, {"run", cache::toJson(run)}});
            }};
}

} // namespace

void addCacheMethods(WorkerMethods& methods)
{
    const auto handle = std::make_shared<hdf5::CacheHandle>();
    const auto conductor = std::make_shared<CacheConductor>();
    methods["cache.trial"] = serveTrial;
    methods["cache.apply"] = [handle](const Json& params, const SendProgress&) -> Result<Json> {
        return cache::toJson(
            handle->apply(bytesFromJson(params.at("file")), cache::configFromJson(params.at("config"))));
    };
    methods["cache.run"] = [conductor](const Json& params, const SendProgress& send) {
        return conductor
            ->run(cache::experimentFromJson(params.at("experiment")), cache::configFromJson(params.at("config")),
                  forwardingTo(send))
            .map([](const cache::Trial& trial) { return cache::toJson(trial); });
    };
    methods["cache.tune"] = [conductor](const Json& params, const SendProgress& send) {
        return conductor->tune(cache::experimentFromJson(params.at("experiment")), forwardingTo(send))
            .map([](const CacheConductor::Tuning& tuning) { return cache::toJson(tuning.verdict); });
    };
}

} // namespace h5loupe::cli
