#pragma once

#include "model/scan/scan.h"

#include <atomic>
#include <chrono>
#include <mutex>

namespace h5loupe::scan
{

/// Gathers the progress of all threads, and passes it on now and then.
class ProgressMeter
{
public:
    ProgressMeter(std::uint64_t fileBytes, OnProgress onProgress)
        : m_fileBytes(fileBytes), m_onProgress(std::move(onProgress))
    {
    }

    void setObjectsKnown(std::uint64_t count) { m_objectsKnown = count; }
    void advance(std::uint64_t objects, std::uint64_t bytes);

private:
    std::uint64_t m_fileBytes;
    OnProgress m_onProgress;
    std::atomic<std::uint64_t> m_objectsKnown = 1;
    std::mutex m_mutex;
    std::uint64_t m_objectsDone = 0;
    std::uint64_t m_bytesMet = 0;
    std::chrono::steady_clock::time_point m_due;
};

} // namespace h5loupe::scan
