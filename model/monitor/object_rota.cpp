#include "model/monitor/object_rota.h"

namespace h5loupe::monitor
{

using namespace std::chrono_literals;

void ObjectRota::update(const std::shared_ptr<const format::File>& file)
{
    collect(0s);
    if (m_listing.valid() || m_listedStamp == file->stamp() || Clock::now() < m_nextDue)
        return;
    const bool isFirst = !std::exchange(m_started, Clock::now());
    m_listedStamp = file->stamp();
    std::packaged_task list([file, started = *m_started](const std::stop_token& stop) {
        auto scan = diagnosis::checkFile(*file, stop);
        return std::pair(std::move(scan), Clock::now() - started);
    });
    m_listing = list.get_future();
    m_thread = std::jthread(std::move(list));
    if (isFirst)
        collect(200ms);
}

void ObjectRota::collect(Seconds patience)
{
    if (!m_listing.valid() || m_listing.wait_for(patience) != std::future_status::ready)
        return;
    auto [scan, took] = m_listing.get();
    m_scan = std::move(scan);
    m_newcomer = 0;
    // Listing takes at most a twentieth of the time.
    m_nextDue = *m_started + std::max<Clock::duration>(250ms, 20 * took);
    // The damage may have been a tear, which hid some objects.
    if (m_scan && !m_scan->findings.empty() && m_scan->findings.front().severity() == diagnosis::Severity::Error)
        m_listedStamp.reset();
}

std::optional<std::string> ObjectRota::nextNewcomer()
{
    while (m_newcomer < size()) {
        const auto index = static_cast<scan::ObjectIndex>(m_newcomer++);
        const scan::ObjectRow& row = m_scan->at(index);
        if (row.layout != format::LayoutClass::Chunked)
            continue;
        const std::uint64_t identity = row.address.value ^ std::hash<std::string_view>()(m_scan->nameOf(row));
        if (!m_dealtOut.insert(identity).second)
            continue;
        if (auto path = m_scan->pathOf(index))
            return path;
    }
    return std::nullopt;
}

std::optional<std::string> ObjectRota::nextInTurn()
{
    m_turn = (m_turn + 1) % size();
    return m_scan->pathOf(static_cast<scan::ObjectIndex>(m_turn));
}

} // namespace h5loupe::monitor
