#include "model/monitor/event_log.h"

#include <algorithm>

namespace h5loupe::monitor
{

bool EventFilter::admits(const Event& event) const
{
    const auto slot = slotOf(event.kind);
    return (!kind || kind == event.kind) && (!bin || bin == event.bin()) &&
           (!reportedSlot || (slot && allSlots()[*slot].countedIn == reportedSlot)) &&
           (!stallBin || stallBin == stallBinOf(event.duration)) && (!hasFailed || hasFailed == event.hasFailed);
}

void EventLog::add(const Event& event)
{
    auto& kept = m_classes[{event.kind, event.bin(), stallBinOf(event.duration)}];
    kept.push_back({++m_added, event});
    if (kept.size() > mostEventsOfAClass)
        kept.pop_front();
}

std::vector<NumberedEvent> EventLog::list(const EventFilter& filter) const
{
    std::vector<NumberedEvent> events;
    for (const auto& [eventClass, kept] : m_classes) {
        if (filter.admits(kept.front().event))
            events.insert(events.end(), kept.begin(), kept.end());
    }
    std::ranges::sort(events, {}, &NumberedEvent::number);
    return events;
}

} // namespace h5loupe::monitor
