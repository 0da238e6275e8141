#pragma once

#include "model/monitor/block_recogniser.h"
#include "model/monitor/sample.h"

namespace h5loupe::monitor
{

/// Turns the reads that libhdf5 makes into events. After a bad checksum the library reads the same bytes again
/// before any others, so a run of equal reads is one load and its attempts.
class ReadTracker
{
public:
    explicit ReadTracker(unsigned attempts) : m_attempts(attempts) {}

    /// The reads that follow belong to `owner`.
    void beginTask(Task task, std::string owner);
    void noteRead(const BlockRead& read, Seconds now);

    /// Call when a call to libhdf5 returns. `couldNotLoad`: it failed because it could not load a block.
    void endCall(bool couldNotLoad, Seconds now);

    /// Without its signature, libhdf5 gives up on the superblock before a first attempt.
    void noteMissingSuperblock(Seconds now) { m_events.push_back({.time = now, .address = {0}, .hasFailed = true}); }

    std::vector<Event> takeEvents() { return std::exchange(m_events, {}); }

private:
    struct Load {
        Event event;
        AllocationClass allocation = AllocationClass::Other;
        std::size_t size = 0;
        /// Digests of the bytes of the last two attempts.
        std::size_t digest = 0;
        std::size_t digestBefore = 0;
        bool awaitsTail = false;
        bool hasTail = false;
    };

    bool isTail(const BlockRead& read) const;
    void closeLoad(bool hasFailed, Seconds now);

    unsigned m_attempts;
    std::string m_owner;
    BlockRecogniser m_recogniser;
    std::optional<Load> m_load;
    std::vector<Event> m_events;
};

} // namespace h5loupe::monitor
