#pragma once

#include "model/monitor/sample.h"

#include <deque>
#include <map>

namespace h5loupe::monitor
{

inline constexpr std::size_t mostEventsOfAClass = 200;

/// Which events to list; what is left unset admits all.
struct EventFilter {
    std::optional<format::StructureKind> kind;
    /// Those that libhdf5 counts in this slot.
    std::optional<std::size_t> reportedSlot;
    std::optional<std::size_t> bin;
    std::optional<std::size_t> stallBin;
    std::optional<bool> hasFailed;

    bool admits(const Event& event) const;
    bool operator==(const EventFilter&) const = default;
};

struct NumberedEvent {
    /// Rises with each event added, and stays the same when others are dropped.
    std::uint64_t number = 0;
    Event event;
};

/// Keeps the latest events of each kind, bin and length of stall, so that common events never push out rare ones
/// and every bar of a histogram has some to list.
class EventLog
{
public:
    void add(const Event& event);

    /// Oldest first.
    std::vector<NumberedEvent> list(const EventFilter& filter = {}) const;

private:
    using Class = std::tuple<format::StructureKind, std::optional<std::size_t>, std::size_t>;

    std::map<Class, std::deque<NumberedEvent>> m_classes;
    std::uint64_t m_added = 0;
};

} // namespace h5loupe::monitor
