#include "model/session/value_reader.h"

#include <nlohmann/json.hpp>

namespace h5loupe::session
{

void ValueReader::read(const ValueRequest& request, const std::function<void(const Result<ValuePage>&)>& onDone)
{
    cancel();
    m_worker.call({"values", tr("reading values"),
                   [onDone](const Result<Json>& answer) { onDone(answer.map(valuePageFromJson)); }},
                  toJson(request));
}

void ValueReader::cancel()
{
    // An idle worker is kept; a busy one may be stuck in the library.
    if (m_worker.isBusy())
        m_worker.cancel();
}

} // namespace h5loupe::session
