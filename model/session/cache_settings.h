#pragma once

#include "model/cache/measurement.h"
#include "model/session/worker_client.h"

namespace h5loupe::session
{

class Document;

/// The cache settings chosen for one document, and the worker's open handle on which they are tried.
class CacheSettings : public QObject
{
    Q_OBJECT

public:
    explicit CacheSettings(const Document* document, QObject* parent = nullptr);

    const cache::Config& config() const { return m_config; }
    void setConfig(const cache::Config& config);

    /// Also hands them to H5Fset_mdc_config. They stay chosen even if libhdf5 refuses the file.
    void apply(const cache::Config& config);

    /// The file that the handle is tracing to, or empty.
    const std::string& runningTrace() const { return m_runningTrace; }

signals:
    void changed();
    void applied(const h5loupe::cache::ReadBack& readBack);
    void applyFailed(const QString& cause);

private:
    const Document* m_document;
    cache::Config m_config;
    std::string m_runningTrace;
    WorkerClient m_worker;
};

} // namespace h5loupe::session
