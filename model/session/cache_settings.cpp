#include "model/session/cache_settings.h"

#include "model/cache/messages.h"
#include "model/cache/profile.h"
#include "model/session/display.h"
#include "model/session/document.h"

#include <nlohmann/json.hpp>

namespace h5loupe::session
{

CacheSettings::CacheSettings(const Document* document, QObject* parent) : QObject(parent), m_document(document) {}

void CacheSettings::setConfig(const cache::Config& config)
{
    if (std::exchange(m_config, config) != config)
        emit changed();
}

void CacheSettings::apply(const cache::Config& config)
{
    setConfig(config);
    const auto onDone = [this, config](const Result<Json>& reply) {
        if (!reply) {
            emit applyFailed(nameText(reply.error().message));
            return;
        }
        if (config.opensTraceFile || config.closesTraceFile)
            m_runningTrace = config.opensTraceFile ? config.traceFileName : "";
        emit applied(cache::readBackFromJson(*reply));
    };
    m_worker.call(
        {"cache.apply", tr("applying cache settings"), onDone},
        {{"file", bytesToJson(m_document->file()->path().string())}, {"config", cache::configToJson(config)}});
}

} // namespace h5loupe::session
