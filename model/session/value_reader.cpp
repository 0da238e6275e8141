#include "model/session/value_reader.h"

namespace h5loupe::session
{

void ValueReader::read(const protocol::ValueRequest& request,
                       const std::function<void(const Result<protocol::ValuePage>&)>& onDone)
{
    cancel();
    m_worker.call(request, {tr("reading values"), onDone});
}

void ValueReader::cancel()
{
    // An idle worker is kept; a busy one may be stuck in the library.
    if (m_worker.isBusy())
        m_worker.cancel();
}

} // namespace h5loupe::session
