#pragma once

#include "model/trace/retry_finder.h"

#include <map>
#include <set>
#include <unordered_map>

namespace h5loupe::trace
{

/// Sorts records into files and sessions. Any of them may be damaged, and is then passed over.
class TraceBuilder
{
public:
    TraceBuilder(Trace& trace, Detail detail) : m_trace(trace), m_detail(detail) {}

    void add(const Record& record);
    void finish();

private:
    struct Place {
        std::size_t file = 0;
        std::size_t session = 0;
    };

    void addPayload(const Record& record);
    void addOpening(const Record& record, Opening opening);
    Session* sessionOf(ProcessId process, Opening opening);
    void addRead(const Record& record);
    void addCall(const Record& record);
    /// The process's last real opening of the file; one that it inherited, if it made none.
    Session* sessionForCall(ProcessId process, std::uint64_t inode);

    Trace& m_trace;
    Detail m_detail;
    std::uint32_t m_number = 0;
    std::uint64_t m_lastNanoseconds = 0;
    /// The record whose payload is being gathered, and its number.
    std::optional<std::pair<Record, Opening>> m_carrier;
    std::string m_payload;

    std::unordered_map<std::string, std::size_t> m_filesByPath;
    std::unordered_map<Opening, std::size_t> m_filesByOpening;
    std::unordered_map<Opening, ProcessId> m_openers;
    /// These three are by inode.
    std::unordered_map<std::uint64_t, Opening> m_lastOpenings;
    std::map<std::pair<ProcessId, std::uint64_t>, Opening> m_ownOpenings;
    std::map<std::pair<ProcessId, std::uint64_t>, Opening> m_calledOpenings;
    std::map<std::pair<ProcessId, Opening>, Place> m_places;
    std::map<ProcessId, RetryFinder> m_retries;
    std::set<ProcessId> m_readers;
    std::set<ProcessId> m_injected;

    std::optional<std::pair<ProcessId, Opening>> m_lastKey;
    Place m_lastPlace;
    RetryFinder* m_lastFinder = nullptr;
};

} // namespace h5loupe::trace
