#include "model/session/cache_settings.h"

#include "model/session/display.h"
#include "model/session/document.h"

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
    const auto onDone = [this, config](const Result<protocol::AppliedCache>& reply) {
        if (!reply) {
            emit applyFailed(nameText(reply.error().message));
            return;
        }
        if (config.opensTraceFile || config.closesTraceFile)
            m_runningTrace = config.opensTraceFile ? config.traceFileName : "";
        emit applied(reply->readBack);
    };
    m_worker.call(protocol::ApplyCacheRequest{m_document->file()->path(), config},
                  {tr("applying cache settings"), onDone});
}

} // namespace h5loupe::session
