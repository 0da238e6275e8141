#pragma once

#include "model/diagnosis/check.h"
#include "model/monitor/sample.h"

#include <future>
#include <thread>
#include <unordered_set>

namespace h5loupe::monitor
{

/// Deals out the paths of a file's objects, for a watch to read in turn. Our own reader lists them on another
/// thread, so that neither a huge file nor a damaged link index holds up the polls.
class ObjectRota
{
public:
    /// Takes up a finished listing, and starts the next when the file has changed. The very first call waits a
    /// moment, so that a small file is listed before its first poll.
    void update(const std::shared_ptr<const format::File>& file);

    /// A dataset that may be extensible and was not dealt out this way before.
    std::optional<std::string> nextNewcomer();

    /// Goes round all objects; nothing for one that no path leads to. Needs size() > 0.
    std::optional<std::string> nextInTurn();
    std::size_t size() const { return m_scan ? m_scan->objects.size() : 0; }

private:
    void collect(Seconds patience);

    std::optional<diagnosis::CheckedScan> m_scan;
    std::size_t m_turn = 0;
    std::size_t m_newcomer = 0;
    std::unordered_set<std::uint64_t> m_dealtOut;

    /// Nothing if the file is to be listed again even if it has not changed.
    std::optional<system::FileStamp> m_listedStamp;
    std::optional<Clock::time_point> m_started;
    Clock::time_point m_nextDue;
    std::future<std::pair<std::optional<diagnosis::CheckedScan>, Clock::duration>> m_listing;
    std::jthread m_thread;
};

} // namespace h5loupe::monitor
