#include "model/scan/progress_meter.h"

namespace h5loupe::scan
{

void ProgressMeter::advance(std::uint64_t objects, std::uint64_t bytes)
{
    if (!m_onProgress)
        return;
    const std::scoped_lock lock(m_mutex);
    m_objectsDone += objects;
    m_bytesMet = format::cappedSum(m_bytesMet, bytes);
    if (const auto now = std::chrono::steady_clock::now(); now >= m_due) {
        m_due = now + std::chrono::milliseconds(50);
        m_onProgress({m_objectsDone, m_objectsKnown,
                      std::min(1.0, static_cast<double>(m_bytesMet) / static_cast<double>(m_fileBytes))});
    }
}

} // namespace h5loupe::scan
