#pragma once

#include "model/protocol/messages.h"
#include "model/session/worker_client.h"

namespace h5loupe::session
{

/// Has the worker read pages of a dataset's values.
class ValueReader : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// Either calls `onDone` from the event loop, or is overtaken by the next request.
    void read(const protocol::ValueRequest& request,
              const std::function<void(const Result<protocol::ValuePage>&)>& onDone);
    void cancel();

    const WorkerClient& worker() const { return m_worker; }

private:
    WorkerClient m_worker;
};

} // namespace h5loupe::session
